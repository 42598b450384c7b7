title: A file that was compressed after it was read gives only what it had gained
rules: [LIST-8]
config: { source: file, path: "in", incremental: { by: mtime } }
existing:
  in/a.jsonl: "{\"a\":1}\n"
steps:
  - read: [{ a: 1 }]
  - close
  - put: { in/a.jsonl: null, in/a.jsonl.gz: { gzip: ["{\"a\":1}\n{\"a\":2}\n"] } }
  - open: {}
  - read: [{ a: 2 }]
  - close
  - open: {}
  - read: []
  - close
