title: Pages hold `batch_size` records, and with 0 a file each
rules: [LIST-3]
config: { source: file, path: "in", batch_size: 2 }
existing:
  in/a.jsonl: "{\"a\":1}\n{\"a\":2}\n{\"a\":3}\n{\"a\":4}\n"
  in/b.jsonl: "{\"a\":5}\n"
steps:
  - { read: [{ a: 1 }, { a: 2 }, { a: 3 }, { a: 4 }, { a: 5 }], pages: [2, 2, 1] }
  - close
  - open: { batch_size: 0 }
  - { read: [{ a: 1 }, { a: 2 }, { a: 3 }, { a: 4 }, { a: 5 }], pages: [4, 1] }
  - close
