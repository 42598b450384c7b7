title: Records keep their own keys when those change from line to line
rules: [FORMAT-2, FORMAT-6]
config: { source: file, path: "in.jsonl" }
existing:
  in.jsonl: "{\"a\":1,\"b\":2}\n{\"a\":3,\"b\":4}\n{\"a\":5}\n{\"a\":6,\"b\":7,\"c\":8}\n{\"b\":9,\"a\":0}\n"
steps:
  - read: [{ a: 1, b: 2 }, { a: 3, b: 4 }, { a: 5 }, { a: 6, b: 7, c: 8 }, { b: 9, a: 0 }]
  - close
