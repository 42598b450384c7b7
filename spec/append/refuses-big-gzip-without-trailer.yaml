title: A large gzip member with no trailer is refused, though its start reads well
rules: [APPEND-6]
config: { path: out.csv.gz, append: true }
must_refuse: true
existing:
  out.csv.gz: { gzip: [["id\n", { repeat: 9000, text: "an old row of some length {n}\n" }]], cut: 8 }
steps:
  - write: [{ id: 3 }]
  - close
expect:
  out.csv.gz: { unchanged: true }
