title: A file with every line gone fails
rules: [SEAL-2]
config: { source: file, path: "in.jsonl", encryption: { key: correct horse } }
must_refuse: { mentions: ["in.jsonl"] }
existing:
  in.jsonl: ""
steps:
  - read
  - close
