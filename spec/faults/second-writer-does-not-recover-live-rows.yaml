title: A second writer does not take a live run's unflushed rows for a crash's and cut them
rules: [FAULT-5, FAULT-4]
config: { append: true }
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write_json: { repeat: 9000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - { open: {}, writer: 2, must_refuse: true }
  - { write: [{ id: 9, t: second }], writer: 2 }
  - { do: close, writer: 2 }
  - close
expect:
  out.csv: ["id,t\n1,old\n", { repeat: 9000, from: 1000, text: "{n},new row {n} of a large batch\n" }]
