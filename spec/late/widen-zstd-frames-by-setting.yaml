title: Widening keeps every zstd frame, and the configured codec rather than the suffix
rules: [LATE-5, COMP-1]
config: { compression: zstd, on_unknown_field: widen }
steps:
  - write: [{ id: 1 }]
  - flush
  - write: [{ id: 2 }]
  - flush
  - write: [{ id: 3, tier: gold }]
  - flush
  - write: [{ id: 4 }]
  - close
expect:
  out.csv: { zstd: ["id,tier\n1,\n2,\n3,gold\n4,\n"], any_members: true }
