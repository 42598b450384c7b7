title: Late fields go after every column in first-seen order, wherever they sort or stand in the record
rules: [LATE-4, COL-2]
config: { on_unknown_field: widen }
pins_column_order: true
steps:
  - write: [{ m: 1 }]
  - write: [{ m: 2 }, { z: 3, m: 4, b: 5 }, { a: 6, z: 7 }]
  - close
expect:
  out.csv: "m,z,b,a\n1,,,\n2,,,\n4,3,5,\n,7,,6\n"
