title: A password logs in
rules: [SFTP-1]
config: { source: sftp, path: "in.jsonl", password: open-sesame }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
