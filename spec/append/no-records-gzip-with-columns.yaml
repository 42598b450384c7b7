title: A run with given columns and no record adds no header or member to a gzip file
rules: [APPEND-1, FLUSH-3]
config: { path: out.csv.gz, append: true, columns: [id] }
existing:
  out.csv.gz: { gzip: ["id\n1\n"] }
steps:
  - close
expect:
  out.csv.gz: { unchanged: true }
