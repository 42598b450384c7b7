title: Plain text under a .gz name is refused
rules: [APPEND-6, COMP-1]
config: { path: out.csv.gz, append: true }
must_refuse: true
existing:
  out.csv.gz: "id\n1\n"
steps:
  - write: [{ id: 3 }]
  - close
expect:
  out.csv.gz: { unchanged: true }
