title: "`max_files` takes the first in order"
rules: [LIST-3]
config: { source: file, path: "in", max_files: 2 }
existing:
  in/b.jsonl: "{\"a\":2}\n"
  in/a.jsonl: "{\"a\":1}\n"
  in/c.jsonl: "{\"a\":3}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
