title: A gzip file that lacks only the last byte of its trailer is refused
rules: [APPEND-6]
config: { path: out.csv.gz, append: true }
must_refuse: true
existing:
  out.csv.gz: { gzip: ["id\n1\n", "2\n"], cut: 1 }
steps:
  - write: [{ id: 3 }]
  - close
expect:
  out.csv.gz: { unchanged: true }
