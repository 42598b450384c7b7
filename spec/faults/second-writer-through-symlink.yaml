title: A second writer is refused when it reaches the file by another name
rules: [FAULT-5]
config: { append: true }
existing:
  out.csv: "id\n1\n"
  link.csv: { symlink: out.csv }
steps:
  - write: [{ id: 2 }]
  - { open: { path: link.csv }, writer: 2, must_refuse: true }
  - { write: [{ id: 9 }], writer: 2 }
  - { do: close, writer: 2 }
  - close
expect:
  out.csv: "id\n1\n2\n"
