title: A file with a sink's journal beside it has unflushed rows, and waits
rules: [LIST-4]
config: { source: file, path: "in" }
needs: [sidecars]
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/b.jsonl: "{\"a\":2}\n"
  in/.b.jsonl.sinkspec-journal: x
steps:
  - read: [{ a: 1 }]
  - close
