title: A second replacer is refused before the first has flushed, and spoils none of its rows
rules: [FAULT-5]
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write_json: { repeat: 3000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - { open: {}, writer: 2, must_refuse: true }
  - { write: [{ id: 9, t: second }], writer: 2 }
  - { do: close, writer: 2 }
  - close
expect:
  out.csv: ["id,t\n", { repeat: 3000, from: 1000, text: "{n},new row {n} of a large batch\n" }]
