title: Text after the array is not ignored
rules: [FORMAT-8]
config: { source: file, path: "in.json" }
may_refuse: { mentions: ["in.json"] }
existing:
  in.json: "[{\"a\":1}]\n[{\"a\":2}]"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
