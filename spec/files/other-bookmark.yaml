title: A bookmark by name is not taken for one by mtime
rules: [LIST-5]
config: { source: file, path: "in", incremental: { by: name } }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/b.jsonl: "{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
  - { open: { incremental: { by: mtime } }, must_refuse: true }
  - try_read
  - close
