title: A batch_size of 1 repeats no header and still takes columns from the whole batch
rules: [CONFIG-1, COL-1]
config: { batch_size: 1 }
steps:
  - write: [{ a: 1 }, { a: 2, b: p }, { a: 3, c: q }]
  - close
expect:
  out.csv: "a,b,c\n1,,\n2,p,\n3,,q\n"
