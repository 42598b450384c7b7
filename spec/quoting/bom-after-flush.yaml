title: The first cell after a flush is not the start of the file
rules: [QUOTE-4, QUOTE-5, FLUSH-2]
config: { write_headers: false }
steps:
  - write: [{ a: p, b: q }]
  - flush
  - write: [{ a: "\uFEFFr", b: s }]
  - close
expect:
  out.csv: "p,q\n\uFEFFr,s\n"
