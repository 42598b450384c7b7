title: A gzip file whose text ends inside a quoted cell is refused
rules: [APPEND-6]
must_refuse: true
config: { path: out.csv.gz, append: true }
existing:
  out.csv.gz: { gzip: ["a,b\n", "1,\"p\n"] }
steps:
  - write: [{ a: 2, b: q }]
  - close
expect:
  out.csv.gz: { unchanged: true }
