title: So is a file of another format that was written again with more records
rules: [LIST-8]
config: { source: file, path: "in", incremental: { by: mtime } }
existing:
  in/a.json: "[{\"a\":1}]"
steps:
  - read: [{ a: 1 }]
  - close
  - put: { in/a.json: "[{\"a\":1},{\"a\":2}]" }
  - { open: {}, must_refuse: { mentions: ["a.json", "on_rewrite"] } }
  - read
  - close
  - open: { on_rewrite: read_rest }
  - read: [{ a: 2 }]
  - close
