title: Several objects are records, whatever arrays they hold
rules: [FORMAT-9]
config: { source: file, path: "in.json" }
existing:
  in.json: "{\"a\":[{\"b\":1}]}\n{\"a\":[]}\n"
steps:
  - read: [{ a: [{ b: 1 }] }, { a: [] }]
  - close
