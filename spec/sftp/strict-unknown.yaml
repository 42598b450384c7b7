title: "`strict` refuses an unknown host, until `accept_new` has recorded it"
rules: [SFTP-3]
config: { source: sftp, path: "in.jsonl" }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - { open: { known_hosts: { mode: strict } }, must_refuse: true }
  - try_read
  - close
  - open: { known_hosts: { mode: accept_new } }
  - read: [{ a: 1 }, { a: 2 }]
  - close
  - open: { known_hosts: { mode: strict } }
  - read: [{ a: 1 }, { a: 2 }]
  - close
