title: Under error, first-batch fields, missing fields and new keys inside a nested value are not late
rules: [LATE-3, COL-1]
config: { on_unknown_field: error }
steps:
  - write: [{ id: 1 }, { id: 2, meta: null }]
  - write: [{ meta: { tier: 1 }, id: 3 }, { id: 4 }]
  - close
expect:
  out.csv: "id,meta\n1,\n2,\n3,\"{\"\"tier\"\":1}\"\n4,\n"
