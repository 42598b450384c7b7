title: Quoting is the same after a flush, also one that ends on a quoted line break
rules: [QUOTE-1, QUOTE-5, FLUSH-2]
steps:
  - write: [{ a: p, b: "q\n" }]
  - flush
  - write: [{ a: "r,s", b: "t\"u" }, { a: "v\rw", b: x }]
  - close
expect:
  out.csv: "a,b\np,\"q\n\"\n\"r,s\",\"t\"\"u\"\n\"v\rw\",x\n"
