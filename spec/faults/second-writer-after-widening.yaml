title: A second appender is refused after a widening has put another file at the path
rules: [FAULT-5, LATE-4]
config: { append: true, on_unknown_field: widen }
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write: [{ id: 200, t: wide, tier: gold }]
  - flush
  - { open: {}, writer: 2, must_refuse: true }
  - { write: [{ id: 9, t: second }], writer: 2 }
  - { do: close, writer: 2 }
  - write: [{ id: 3, t: b }]
  - close
expect:
  out.csv: "id,t,tier\n1,old,\n200,wide,gold\n3,b,\n"
