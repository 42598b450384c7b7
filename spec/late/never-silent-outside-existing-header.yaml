title: A field that the existing header lacks is kept, refused or warned of
rules: [LATE-6, APPEND-3]
config: { append: true }
may_fail: true
existing:
  out.csv: "id,name\n1,a\n"
steps:
  - write: [{ id: 2, name: b, loyalty_tier: gold }]
  - close
expect:
  out.csv: { acknowledged: true }
