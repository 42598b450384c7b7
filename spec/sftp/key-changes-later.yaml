title: By default the first key is recorded, and a second is refused
rules: [SFTP-3]
config: { source: sftp, path: "in.jsonl" }
sftp: { changes_key: true }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
  - { open: {}, must_refuse: true }
  - try_read
  - close
