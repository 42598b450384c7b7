title: White space of any length may stand before an array
rules: [FORMAT-2]
config: { source: file, path: "in.json" }
existing:
  in.json: [{ repeat: 150000, text: " \n" }, '[{"a":1},{"a":2}]']
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
