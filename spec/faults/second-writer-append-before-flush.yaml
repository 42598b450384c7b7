title: A second appender is refused while the first has rows waiting for a new file
rules: [FAULT-5]
config: { append: true }
steps:
  - write: [{ id: 1, t: a }]
  - { open: {}, writer: 2, must_refuse: true }
  - { write: [{ id: 9, t: second }], writer: 2 }
  - { do: close, writer: 2 }
  - write: [{ id: 2, t: b }]
  - close
expect:
  out.csv: "id,t\n1,a\n2,b\n"
