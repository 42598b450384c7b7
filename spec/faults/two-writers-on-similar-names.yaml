title: Runs on two paths that differ only in extension do not block or disturb each other
rules: [FAULT-5, PATH-2]
steps:
  - write: [{ id: 1, t: a }]
  - { open: { path: out.txt }, writer: 2 }
  - { write: [{ id: 9, t: second }], writer: 2 }
  - { do: close, writer: 2 }
  - close
expect:
  out.csv: "id,t\n1,a\n"
  out.txt: "id,t\n9,second\n"
