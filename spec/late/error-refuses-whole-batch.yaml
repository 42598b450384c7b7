title: Records before and after the late field are refused with it, and the next batch is taken
rules: [LATE-3, BATCH-5]
config: { on_unknown_field: error }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2 }, { id: 3, tier: gold }, { id: 4 }]
    error: { mentions: [tier] }
  - write: [{ id: 5 }]
  - close
expect:
  out.csv: "id\n1\n5\n"
