title: A field that comes after the first batch is kept, refused or warned of
rules: [LATE-6]
may_fail: true
steps:
  - write: [{ id: 1, name: a }]
  - write: [{ id: 2, name: b, loyalty_tier: gold }]
  - close
expect:
  out.csv: { acknowledged: true }
