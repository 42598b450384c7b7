title: By name, a file that sorts before the last one is still read, once
rules: [LIST-5]
config: { source: file, path: "in", incremental: { by: name } }
existing:
  in/b.jsonl: "{\"a\":2}\n"
steps:
  - read: [{ a: 2 }]
  - close
  - put: { in/a.jsonl: "{\"a\":1}\n", in/c.jsonl: "{\"a\":3}\n" }
  - open: {}
  - read: [{ a: 1 }, { a: 3 }]
  - close
  - open: {}
  - read: []
  - close
