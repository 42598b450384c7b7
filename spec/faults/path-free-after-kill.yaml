title: Another process can write once the first has been killed
rules: [FAULT-5]
config: { append: true }
steps:
  - write: [{ id: 1, t: a }]
  - flush
  - kill
  - { open: {}, writer: 2 }
  - { write: [{ id: 9, t: second }], writer: 2 }
  - { do: close, writer: 2 }
expect:
  out.csv: "id,t\n1,a\n9,second\n"
