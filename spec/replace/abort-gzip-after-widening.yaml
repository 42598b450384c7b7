title: Widening before the first flush does not replace the old gzip file early
rules: [REPLACE-3, LATE-4]
needs: [atomic_replace]
config: { path: out.csv.gz, on_unknown_field: widen }
existing:
  out.csv.gz: { gzip: ["id\n1\n"] }
steps:
  - write: [{ id: 8 }]
  - write: [{ id: 9, tier: gold }]
  - abort
expect:
  out.csv.gz: { unchanged: true }
