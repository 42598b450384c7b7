title: A late field is not lost for coming after the first record of its batch
rules: [LATE-6]
may_fail: true
steps:
  - write: [{ id: 1, name: a }]
  - write: [{ id: 2, name: b }, { id: 3, name: c, loyalty_tier: gold }, { id: 4, name: d }]
  - close
expect:
  out.csv: { acknowledged: true }
