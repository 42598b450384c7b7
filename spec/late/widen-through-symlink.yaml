title: Widening through a symlink rewrites its target and keeps the link
rules: [LATE-5]
config: { append: true, on_unknown_field: widen }
existing:
  data/real.csv: "id\n1\n"
  out.csv: { symlink: data/real.csv }
steps:
  - write: [{ id: 2, tier: gold }]
  - close
expect:
  data/real.csv: "id,tier\n1,\n2,gold\n"
  out.csv: { symlink: data/real.csv }
