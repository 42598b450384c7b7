title: Half a character at the end is no error
rules: [OFFSET-4]
config: { source: csv, offsets: true }
existing:
  in.csv: { hex: "610a310ac3" }
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in.csv: "a\n1\né\n" }
  - open: {}
  - read: [{ a: "é" }]
  - close
