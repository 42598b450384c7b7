title: A locked key needs its passphrase
rules: [SFTP-1]
config: { source: sftp, path: "in.jsonl", passphrase: open-sesame }
sftp: { locks_key: true }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
  - { open: { passphrase: hunter2 }, must_refuse: { hides: [hunter2] } }
  - try_read
  - close
