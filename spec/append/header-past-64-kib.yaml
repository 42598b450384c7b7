title: A header longer than 64 KiB is read to its end
rules: [APPEND-3, ROW-3]
config: { append: true }
existing:
  out.csv: [{ repeat: 70000, text: k }, ",b,a\n1,2,3\n"]
steps:
  - write: [{ a: 5, b: 4 }]
  - close
expect:
  out.csv: [{ repeat: 70000, text: k }, ",b,a\n1,2,3\n,4,5\n"]
