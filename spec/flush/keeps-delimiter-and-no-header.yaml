title: After a flush a headerless tab-separated file keeps its delimiter and columns, and gains no header
rules: [FLUSH-2, DELIM-1, COL-4]
config: { delimiter: 9, write_headers: false }
steps:
  - write: [{ a: 1, b: 2 }]
  - flush
  - write: [{ b: "x\ty", a: "p,q" }]
  - flush
  - write: [{ b: 4 }]
  - close
expect:
  out.csv: "1\t2\np,q\t\"x\ty\"\n\t4\n"
