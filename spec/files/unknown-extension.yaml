title: A file with no format is skipped with a warning
rules: [LIST-2]
config: { source: file, path: "in" }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/notes.md: hello
steps:
  - read: [{ a: 1 }]
  - close
warnings: [{ mentions: [notes.md] }]
