title: A later one that finds none has nothing new
rules: [LIST-7, LIST-5]
config: { source: file, path: "in", incremental: { by: mtime } }
existing:
  in/a.jsonl: "{\"a\":1}\n"
steps:
  - read: [{ a: 1 }]
  - close
  - put: { in/a.jsonl: null }
  - open: {}
  - read: []
  - close
  - put: { in/a.jsonl: "{\"a\":1}\n{\"a\":2}\n" }
  - open: {}
  - read: [{ a: 1 }, { a: 2 }]
  - close
