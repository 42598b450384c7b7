title: By name, a half-written file gives no cut value, and the rest later
rules: [LIST-8]
config: { source: file, path: "in", incremental: { by: name } }
existing:
  in/a.jsonl: "{\"a\":1}\n{\"a\":2"
  in/b.csv: "a\n3\n4"
steps:
  - read: [{ a: 1 }, { a: "3" }]
  - close
  - put: { in/a.jsonl: "{\"a\":1}\n{\"a\":22}\n", in/b.csv: "a\n3\n44\n" }
  - open: {}
  - read: [{ a: 22 }, { a: "44" }]
  - close
