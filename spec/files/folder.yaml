title: A folder's own files are read in order, and under `recursive` all
rules: [LIST-1]
config: { source: file, path: "in" }
existing:
  in/b.jsonl: "{\"a\":2}\n"
  in/a.jsonl: "{\"a\":1}\n"
  in/sub/c.jsonl: "{\"a\":3}\n"
  in/sub/deep/d.jsonl: "{\"a\":4}\n"
  in/z.jsonl: "{\"a\":5}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }, { a: 5 }]
  - close
  - open: { recursive: true }
  - read: [{ a: 1 }, { a: 2 }, { a: 3 }, { a: 4 }, { a: 5 }]
  - close
