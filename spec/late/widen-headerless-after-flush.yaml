title: Flushed rows with no header are padded, and the first gains no name
rules: [LATE-4, COL-4]
config: { write_headers: false, on_unknown_field: widen }
steps:
  - write: [{ id: 1 }, { id: 2 }]
  - flush
  - write: [{ id: 3, tier: gold }]
  - close
expect:
  out.csv: "1,\n2,\n3,gold\n"
