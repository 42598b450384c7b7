title: Widening keeps the rows of every gzip member, and later flushes add to the result
rules: [LATE-5, LATE-4, COMP-2]
config: { path: out.csv.gz, on_unknown_field: widen }
steps:
  - write: [{ id: 1 }]
  - flush
  - write: [{ id: 2 }]
  - flush
  - write: [{ id: 3, tier: gold }]
  - flush
  - check: { out.csv.gz: { gzip: ["id,tier\n1,\n2,\n3,gold\n"], any_members: true } }
  - write: [{ id: 4 }]
  - close
expect:
  out.csv.gz: { gzip: ["id,tier\n1,\n2,\n3,gold\n4,\n"], any_members: true }
