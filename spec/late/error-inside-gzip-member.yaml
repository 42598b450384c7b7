title: A refused batch neither ends nor spoils the gzip member in progress
rules: [LATE-3, BATCH-5, COMP-3]
config: { path: out.csv.gz, on_unknown_field: error }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2 }, { id: 3, tier: gold }]
    error: { mentions: [tier] }
  - write: [{ id: 4 }]
  - close
expect:
  out.csv.gz: { gzip: ["id\n1\n4\n"] }
