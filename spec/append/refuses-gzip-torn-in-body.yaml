title: A whole gzip member followed by one that is torn in its data is refused
rules: [APPEND-6]
config: { path: out.csv.gz, append: true }
must_refuse: true
existing:
  out.csv.gz: { gzip: ["id\n1\n"], then: { hex: "1f 8b 08 00 00 00 00 00 02 03 33 e2" } }
steps:
  - write: [{ id: 3 }]
  - close
expect:
  out.csv.gz: { unchanged: true }
