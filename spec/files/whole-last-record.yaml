title: A JSON record that is whole needs no line ending, and is not given again with one
rules: [LIST-8]
config: { source: file, path: "in", incremental: { by: mtime } }
existing:
  in/a.jsonl: "{\"a\":1}"
steps:
  - read: [{ a: 1 }]
  - close
  - put: { in/a.jsonl: "{\"a\":1}\n{\"a\":2}\n" }
  - open: {}
  - read: [{ a: 2 }]
  - close
