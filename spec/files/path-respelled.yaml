title: A bookmark holds however the folder is spelled
rules: [LIST-5]
config: { source: file, path: "in", incremental: { by: mtime } }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  link: { symlink: in }
steps:
  - read: [{ a: 1 }]
  - close
  - put: { in/b.jsonl: "{\"a\":2}\n" }
  - open: { path: in/ }
  - read: [{ a: 2 }]
  - close
  - put: { in/a.jsonl: "{\"a\":1}\n{\"a\":3}\n" }
  - open: { path: link }
  - read: [{ a: 3 }]
  - close
