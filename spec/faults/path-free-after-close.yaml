title: A writer that was refused is let in once the first run has closed
rules: [FAULT-5]
config: { append: true }
steps:
  - write: [{ id: 1, t: a }]
  - { open: {}, writer: 2, must_refuse: true }
  - { write: [{ id: 8, t: second }], writer: 2 }
  - { do: close, writer: 2 }
  - close
  - { open: {}, writer: 2 }
  - { write: [{ id: 9, t: second }], writer: 2 }
  - { do: close, writer: 2 }
expect:
  out.csv: "id,t\n1,a\n9,second\n"
