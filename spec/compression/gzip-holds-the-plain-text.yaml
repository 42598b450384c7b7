title: Quotes, line breaks, the delimiter and non-ASCII text are the same under gzip
rules: [COMP-2, QUOTE-1, DELIM-1]
config: { path: out.csv.gz, delimiter: 59 }
steps:
  - write: [{ a: "x;y", b: "é😀" }, { a: "p\r\nq", b: "\"" }, { a: "1,5" }]
  - close
expect:
  out.csv.gz: { gzip: ["a;b\n\"x;y\";é😀\n\"p\r\nq\";\"\"\"\"\n1,5;\n"] }
