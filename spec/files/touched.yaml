title: A file that was only touched gives nothing, whatever its format
rules: [LIST-8]
config: { source: file, path: "in", incremental: { by: mtime } }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/b.json: "[{\"a\":2}]"
  in/c.csv: "a\n3\n"
steps:
  - read: [{ a: 1 }, { a: 2 }, { a: "3" }]
  - close
  - touch: { in/a.jsonl: 1000, in/b.json: 1000, in/c.csv: 1000 }
  - open: {}
  - read: []
  - close
