title: By name, only files after the last one are new
rules: [LIST-5]
config: { source: file, path: "in", incremental: { by: name } }
existing:
  in/b.jsonl: "{\"a\":2}\n"
steps:
  - read: [{ a: 2 }]
  - put: { in/a.jsonl: "{\"a\":1}\n" }
  - put: { in/c.jsonl: "{\"a\":3}\n" }
  - close
  - open: {}
  - read: [{ a: 3 }]
  - close
  - open: {}
  - read: []
  - close
