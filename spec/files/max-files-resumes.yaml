title: With `max_files`, later runs take the rest
rules: [LIST-5, LIST-3]
config: { source: file, path: "in", incremental: { by: mtime }, max_files: 1 }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/b.jsonl: "{\"a\":2}\n"
steps:
  - read: [{ a: 1 }]
  - close
  - open: {}
  - read: [{ a: 2 }]
  - close
  - open: {}
  - read: []
  - close
