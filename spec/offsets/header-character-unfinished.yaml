title: Half a character in a header that is still being written is no error
rules: [OFFSET-4]
config: { source: csv, offsets: true }
existing:
  in.csv: { hex: "612cc3" }
steps:
  - read: []
  - close
  - put: { in.csv: "a,é\n1,x\n" }
  - open: {}
  - read: [{ a: "1", é: x }]
  - close
