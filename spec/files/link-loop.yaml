title: A loop of links ends, and each file is read once
rules: [LIST-4]
config: { source: file, path: "in", recursive: true }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/sub/b.jsonl: "{\"a\":2}\n"
  in/sub/up: { symlink: .. }
  in/alias: { symlink: sub }
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
