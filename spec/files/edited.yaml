title: An edited JSON Lines file is refused
rules: [LIST-8]
config: { source: file, path: "in", incremental: { by: mtime } }
existing:
  in/a.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
  - put: { in/a.jsonl: "{\"a\":1}\n{\"a\":7}\n" }
  - { open: {}, must_refuse: { mentions: ["a.jsonl", "on_rewrite"] } }
  - read
  - close
