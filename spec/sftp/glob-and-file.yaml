title: "`glob` does not apply to a named file"
rules: [SFTP-2]
config: { source: sftp, path: "in.jsonl", glob: "*.csv" }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
