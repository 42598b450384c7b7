title: A replacer is refused while another run appends to the gzip file
rules: [FAULT-5]
config: { path: out.csv.gz, append: true }
existing:
  out.csv.gz: { gzip: ["id,t\n1,old\n"] }
steps:
  - write: [{ id: 2, t: a }]
  - { open: { append: false }, writer: 2, must_refuse: true }
  - { write: [{ id: 9, t: second }], writer: 2 }
  - { do: close, writer: 2 }
  - close
expect:
  out.csv.gz: { gzip: ["id,t\n1,old\n", "2,a\n"] }
