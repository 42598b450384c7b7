title: A lone object is one record, and an empty array none
rules: [FORMAT-2]
config: { source: file, path: "in" }
existing:
  in/1.json: "{\n\"a\": 1\n}"
  in/2.json: "[]"
steps:
  - read: [{ a: 1 }]
  - close
