title: Every kind of value is spelled the same in a record that loses a late field
rules: [CELL-2, CELL-6, QUOTE-1, LATE-1]
config: { on_unknown_field: warn }
steps:
  - write: [{ a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1 }]
  - write: [{ late: x, a: "x,\"y\"\r\nz", b: null, c: true, d: -1.5, e: { k: [1, "p"] }, f: " 007 é ", g: "\r", h: 9007199254740993 }]
  - close
expect:
  out.csv: "a,b,c,d,e,f,g,h\n1,1,1,1,1,1,1,1\n\"x,\"\"y\"\"\r\nz\",,true,-1.5,\"{\"\"k\"\":[1,\"\"p\"\"]}\", 007 é ,\"\r\",9007199254740993\n"
