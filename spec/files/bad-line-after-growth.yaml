title: An error in the new part of a file names its true line
rules: [LIST-8, FORMAT-8]
config: { source: file, path: "in", incremental: { by: mtime } }
existing:
  in/a.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
  - put: { in/a.jsonl: "{\"a\":1}\n{\"a\":2}\n{oops}\n" }
  - { open: {}, must_refuse: { mentions: ["a.jsonl, line 3"] } }
  - read
  - close
