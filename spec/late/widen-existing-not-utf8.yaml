title: Old bytes that are not UTF-8 come through a widening intact, or the run is refused
rules: [LATE-5, APPEND-1]
config: { append: true, on_unknown_field: widen }
may_refuse: true
existing:
  out.csv: ["id,name\n1,caf", { hex: e9 }, "\n"]
steps:
  - write: [{ id: 2, tier: gold }]
  - close
expect:
  out.csv: ["id,name,tier\n1,caf", { hex: e9 }, ",\n2,,gold\n"]
