title: A gzip file that ends in part of a member's header is refused
rules: [APPEND-6]
config: { path: out.csv.gz, append: true }
must_refuse: true
existing:
  out.csv.gz: { gzip: ["id\n1\n"], then: { hex: "1f 8b 08" } }
steps:
  - write: [{ id: 3 }]
  - close
expect:
  out.csv.gz: { unchanged: true }
