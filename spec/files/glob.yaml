title: A star stays within a folder, and two stars cross folders
rules: [LIST-1]
config: { source: file, path: "in/*/*.jsonl" }
existing:
  in/b.jsonl: "{\"a\":2}\n"
  in/a.jsonl: "{\"a\":1}\n"
  in/sub/c.jsonl: "{\"a\":3}\n"
  in/sub/deep/d.jsonl: "{\"a\":4}\n"
  in/z.jsonl: "{\"a\":5}\n"
steps:
  - read: [{ a: 3 }]
  - close
  - open: { path: "in/**/[a-d].jsonl" }
  - read: [{ a: 1 }, { a: 2 }, { a: 3 }, { a: 4 }]
  - close
