title: A late field is not lost in silence when no header is written
rules: [LATE-6, COL-4]
config: { write_headers: false }
may_fail: true
steps:
  - write: [{ id: 1, name: a }]
  - write: [{ id: 2, name: b, loyalty_tier: gold }]
  - close
expect:
  out.csv: { acknowledged: true }
