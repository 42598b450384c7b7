title: A link to a file elsewhere is read
rules: [LIST-4]
config: { source: file, path: "in" }
existing:
  far/x.jsonl: "{\"a\":2}\n"
  in/a.jsonl: "{\"a\":1}\n"
  in/b.jsonl: { symlink: ../far/x.jsonl }
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
