title: By name, the bookmark does not pass a file that has not settled
rules: [LIST-5, LIST-3]
config: { source: file, path: "in", incremental: { by: name }, stable_for_secs: 3600 }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/b.jsonl: "{\"a\":2}\n"
steps:
  - touch: { in/b.jsonl: 1000 }
  - read: []
  - touch: { in/a.jsonl: 1000 }
  - close
  - open: {}
  - read: [{ a: 1 }, { a: 2 }]
  - close
