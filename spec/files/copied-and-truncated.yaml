title: A rotated copy in the folder is not taken for a new file
rules: [LIST-8]
config: { source: file, path: "in", incremental: { by: mtime } }
existing:
  in/a.jsonl: "{\"a\":1}\n"
steps:
  - read: [{ a: 1 }]
  - close
  - put: { in/a-1.jsonl: "{\"a\":1}\n{\"a\":2}\n", in/a.jsonl: "{\"a\":3}\n" }
  - open: {}
  - read: [{ a: 2 }, { a: 3 }]
  - close
  - open: {}
  - read: []
  - close
