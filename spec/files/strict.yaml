title: Under `strict` a file with no format is refused
rules: [LIST-2]
config: { source: file, path: "in", strict: true }
must_refuse: { mentions: ["notes.md"] }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/notes.md: hello
steps:
  - try_read
  - close
