title: By name, `part-10` comes after `part-9`
rules: [LIST-5]
config: { source: file, path: "in", incremental: { by: name } }
existing:
  in/part-9.jsonl: "{\"a\":9}\n"
steps:
  - read: [{ a: 9 }]
  - close
  - put: { in/part-10.jsonl: "{\"a\":10}\n" }
  - open: {}
  - read: [{ a: 10 }]
  - close
  - put: { in/part-100.jsonl: "{\"a\":100}\n", in/part-99.jsonl: "{\"a\":99}\n" }
  - open: {}
  - read: [{ a: 99 }, { a: 100 }]
  - close
