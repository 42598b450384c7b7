title: Plain text after the last gzip member is refused
rules: [APPEND-6]
config: { path: out.csv.gz, append: true }
must_refuse: true
existing:
  out.csv.gz: { gzip: ["id\n1\n"], then: "a plain row\n" }
steps:
  - write: [{ id: 3 }]
  - close
expect:
  out.csv.gz: { unchanged: true }
