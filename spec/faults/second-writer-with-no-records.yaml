title: A second replacer with no record does not empty the first run's file
rules: [FAULT-5, REPLACE-2]
steps:
  - write: [{ id: 1, t: a }]
  - flush
  - { open: {}, writer: 2, must_refuse: true }
  - { do: close, writer: 2 }
  - write: [{ id: 2, t: b }]
  - close
expect:
  out.csv: "id,t\n1,a\n2,b\n"
