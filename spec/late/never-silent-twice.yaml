title: A late field that was refused once is not dropped in silence the next time
rules: [LATE-6]
may_fail: true
steps:
  - write: [{ id: 1, name: a }]
  - write: [{ id: 2, name: b, loyalty_tier: gold }]
  - write: [{ id: 3, name: c, loyalty_tier: tin }]
  - write: [{ id: 4, name: d }]
  - close
expect:
  out.csv: { acknowledged: true }
