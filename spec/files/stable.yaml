title: A file that has just changed is left out
rules: [LIST-3]
config: { source: file, path: "in", stable_for_secs: 3600 }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/b.jsonl: "{\"a\":2}\n"
steps:
  - touch: { in/b.jsonl: 1000 }
  - read: [{ a: 2 }]
  - close
