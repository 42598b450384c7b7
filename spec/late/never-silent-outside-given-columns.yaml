title: A field outside the given columns is kept, refused or warned of
rules: [LATE-6, COL-6]
config: { columns: [id, name] }
may_fail: true
steps:
  - write: [{ id: 1, name: a, loyalty_tier: gold }]
  - close
expect:
  out.csv: { acknowledged: true }
