title: A field that comes after a flush is kept, refused or warned of
rules: [LATE-6, FLUSH-2]
may_fail: true
steps:
  - write: [{ id: 1, name: a }]
  - flush
  - write: [{ id: 2, name: b, loyalty_tier: gold }]
  - close
expect:
  out.csv: { acknowledged: true }
