title: Every kind of value is spelled the same under zstd
rules: [CELL-2, CELL-6, QUOTE-1, COMP-2]
config: { path: out.csv.zst }
steps:
  - write: [{ a: "x,\"y\"\r\nz", b: null, c: true, d: -1.5, e: { k: [1, "p"] }, f: " 007 é ", g: "\r", h: 9007199254740993 }]
  - close
expect:
  out.csv.zst: { zstd: ["a,b,c,d,e,f,g,h\n\"x,\"\"y\"\"\r\nz\",,true,-1.5,\"{\"\"k\"\":[1,\"\"p\"\"]}\", 007 é ,\"\r\",9007199254740993\n"] }
