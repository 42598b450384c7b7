title: Files that arrive with the same and an older time are read, once
rules: [LIST-6]
config: { source: file, path: "in", incremental: { by: mtime } }
existing:
  in/m.jsonl: "{\"a\":1}\n"
steps:
  - touch: { in/m.jsonl: 2000 }
  - read: [{ a: 1 }]
  - put: { in/a.jsonl: "{\"a\":2}\n" }
  - put: { in/b.jsonl: "{\"a\":3}\n" }
  - touch: { in/a.jsonl: 1000, in/b.jsonl: 2000 }
  - close
  - open: {}
  - read: [{ a: 2 }, { a: 3 }]
  - close
  - open: {}
  - read: []
  - close
