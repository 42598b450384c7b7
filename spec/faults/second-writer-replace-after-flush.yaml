title: A second replacer is refused after the first has put its new file in place
rules: [FAULT-5]
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write: [{ id: 2, t: a }]
  - flush
  - { open: {}, writer: 2, must_refuse: true }
  - { write: [{ id: 9, t: second }], writer: 2 }
  - { do: close, writer: 2 }
  - write: [{ id: 3, t: b }]
  - close
expect:
  out.csv: "id,t\n2,a\n3,b\n"
