title: Grown CSV and JSON Lines files give only their new rows
rules: [LIST-8]
config: { source: file, path: "in", incremental: { by: mtime } }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/b.csv: "a\n2\n"
  in/c.jsonl.gz: { gzip: ["{\"a\":3}\n"] }
steps:
  - read: [{ a: 1 }, { a: "2" }, { a: 3 }]
  - close
  - put: { in/a.jsonl: "{\"a\":1}\n{\"a\":1}\n{\"a\":4}\n", in/b.csv: "a\n2\n5\n", in/c.jsonl.gz: { gzip: ["{\"a\":3}\n", "{\"a\":6}\n"] } }
  - open: {}
  - read: [{ a: 1 }, { a: 4 }, { a: "5" }, { a: 6 }]
  - close
