title: A gzip run that widens before its only flush is a valid gzip file
rules: [LATE-4, LATE-5, COMP-2]
config: { path: out.csv.gz, on_unknown_field: widen }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2, tier: gold }]
  - close
expect:
  out.csv.gz: { gzip: ["id,tier\n1,\n2,gold\n"], any_members: true }
