title: "`strict` takes a recorded key"
rules: [SFTP-3]
config: { source: sftp, path: "in.jsonl", known_hosts: { mode: strict } }
sftp: { known_as: its_key }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
