title: A field outside the given columns is added after them, in the first batch too
rules: [LATE-4, COL-6]
config: { columns: [id, name], on_unknown_field: widen }
steps:
  - write: [{ id: 1 }, { id: 2, tier: gold }]
  - close
expect:
  out.csv: "id,name,tier\n1,,\n2,,gold\n"
