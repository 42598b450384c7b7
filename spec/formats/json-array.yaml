title: An array spread over lines gives its items
rules: [FORMAT-2]
config: { source: file, path: "in.json" }
existing:
  in.json: "[\r\n  {\r\n    \"a\": \"x  y\",\r\n    \"b\": [1,\n2]\n  },\n  {\"a\": 2}\n]\n"
steps:
  - read: [{ a: "x  y", b: [1, 2] }, { a: 2 }]
  - close
