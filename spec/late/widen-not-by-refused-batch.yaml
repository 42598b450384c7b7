title: A refused batch adds no column, and its field can still widen the file later
rules: [LATE-4, BATCH-5]
config: { on_unknown_field: widen }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2, tier: gold, vendor: acme }, 7]
    error: true
  - write: [{ id: 3 }]
  - write: [{ id: 4, vendor: bolt }]
  - close
expect:
  out.csv: "id,vendor\n1,\n3,\n4,bolt\n"
