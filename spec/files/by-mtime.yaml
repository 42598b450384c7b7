title: By mtime, a new file and a rewritten one are read, and no other
rules: [LIST-5]
config: { source: file, path: "in", incremental: { by: mtime } }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/b.jsonl: "{\"a\":2}\n"
  in/c.jsonl: "{\"a\":3}\n"
steps:
  - touch: { in/a.jsonl: 1000, in/b.jsonl: 1000, in/c.jsonl: 1000 }
  - read: [{ a: 1 }, { a: 2 }, { a: 3 }]
  - put: { in/b.jsonl: "{\"a\":7}\n" }
  - put: { in/d.jsonl: "{\"a\":8}\n" }
  - touch: { in/b.jsonl: 2000, in/d.jsonl: 2000 }
  - close
  - open: {}
  - read: [{ a: 7 }, { a: 8 }]
  - close
  - open: {}
  - read: []
  - close
