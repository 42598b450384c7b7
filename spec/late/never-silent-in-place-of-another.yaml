title: A late field is not lost in a record with no more keys than there are columns
rules: [LATE-6]
may_fail: true
steps:
  - write: [{ id: 1, name: a }]
  - write: [{ id: 2, loyalty_tier: gold }]
  - close
expect:
  out.csv: { acknowledged: true }
