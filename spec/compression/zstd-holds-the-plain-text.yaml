title: Quotes, line breaks, the delimiter and the lack of a header are the same under zstd
rules: [COMP-2, QUOTE-1, DELIM-1, COL-4]
config: { path: out.csv.zst, delimiter: 9, write_headers: false }
steps:
  - write: [{ a: "x\ty", b: "é😀" }, { a: "p\r\nq", b: "\"" }, { a: "1,5" }]
  - close
expect:
  out.csv.zst: { zstd: ["\"x\ty\"\té😀\n\"p\r\nq\"\t\"\"\"\"\n1,5\t\n"] }
