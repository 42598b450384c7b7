title: Gzip bytes under a plain name are refused
rules: [APPEND-6, COMP-1]
config: { append: true }
must_refuse: true
existing:
  out.csv: { gzip: ["id\n1\n"] }
steps:
  - write: [{ id: 3 }]
  - close
expect:
  out.csv: { unchanged: true }
