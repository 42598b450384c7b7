title: A byte order mark is no part of the first record
rules: [FORMAT-2, SAVED-2]
config: { source: file, path: "in.jsonl" }
existing:
  in.jsonl: "\ufeff{\"a\":1}\n"
steps:
  - read: [{ a: 1 }]
  - close
