title: Another process can write once the first run has aborted
rules: [FAULT-5]
steps:
  - write: [{ id: 1, t: a }]
  - abort
  - { open: {}, writer: 2 }
  - { write: [{ id: 9, t: second }], writer: 2 }
  - { do: close, writer: 2 }
expect:
  out.csv: "id,t\n9,second\n"
