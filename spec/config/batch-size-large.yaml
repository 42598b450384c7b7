title: A batch_size that is never reached holds nothing back at a flush
rules: [CONFIG-1]
config: { batch_size: 1000000 }
steps:
  - write: [{ a: 1, b: 2 }]
  - flush
  - check: { out.csv: "a,b\n1,2\n" }
  - write: [{ a: 3, b: 4 }]
  - close
expect:
  out.csv: "a,b\n1,2\n3,4\n"
