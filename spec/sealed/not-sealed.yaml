title: A plain file fails
rules: [SEAL-2]
config: { source: file, path: "in.jsonl", encryption: { key: correct horse } }
must_refuse: { mentions: ["in.jsonl"] }
existing:
  in.jsonl: "{\"a\":1}\n"
steps:
  - read
  - close
