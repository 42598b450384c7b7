title: A value stays text unless all are plain integers, and the file's own column counts first
rules: [LIST-9]
config: { source: file, path: "in/*/*.jsonl" }
existing:
  in/k=007/p.jsonl: "{\"a\":1}\n"
  in/k=8/p.jsonl: "{\"a\":2}\n"
  in/k=true/p.jsonl: "{\"k\":true,\"a\":3}\n"
steps:
  - read: [{ a: 1, k: "007" }, { a: 2, k: "8" }, { k: true, a: 3 }]
  - close
