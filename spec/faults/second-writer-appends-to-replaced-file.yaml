title: An appender is refused while another run is about to replace the file
rules: [FAULT-5]
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write: [{ id: 2, t: a }]
  - { open: { append: true }, writer: 2, must_refuse: true }
  - { write: [{ id: 9, t: second }], writer: 2 }
  - { do: close, writer: 2 }
  - close
expect:
  out.csv: "id,t\n2,a\n"
