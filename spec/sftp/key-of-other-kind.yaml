title: A key of another algorithm than the recorded one is refused under `strict` and `accept_new`, and taken under `insecure`
rules: [SFTP-3]
config: { source: sftp, path: "in.jsonl" }
sftp: { known_as: other_kind }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - { open: { known_hosts: { mode: strict } }, must_refuse: true }
  - try_read
  - close
  - { open: { known_hosts: { mode: accept_new } }, must_refuse: true }
  - try_read
  - close
  - open: { known_hosts: { mode: insecure } }
  - read: [{ a: 1 }, { a: 2 }]
  - close
