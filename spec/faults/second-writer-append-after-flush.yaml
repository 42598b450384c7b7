title: A second appender is refused after the first has flushed, and again when it retries
rules: [FAULT-5]
config: { append: true }
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write: [{ id: 2, t: a }]
  - flush
  - { open: {}, writer: 2, must_refuse: true }
  - { write: [{ id: 8, t: second }], writer: 2 }
  - { do: close, writer: 2 }
  - { open: {}, writer: 2, must_refuse: true }
  - { write: [{ id: 9, t: second }], writer: 2 }
  - { do: close, writer: 2 }
  - write: [{ id: 3, t: b }]
  - close
expect:
  out.csv: "id,t\n1,old\n2,a\n3,b\n"
