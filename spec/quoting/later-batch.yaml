title: Each batch is quoted by its own cells, not by the first batch's
rules: [QUOTE-1, QUOTE-5]
steps:
  - write: [{ a: p, b: "q,r" }]
  - write: [{ a: "s,t", b: u }, { a: "v\"w", b: "x\ny" }]
  - close
expect:
  out.csv: "a,b\np,\"q,r\"\n\"s,t\",u\n\"v\"\"w\",\"x\ny\"\n"
