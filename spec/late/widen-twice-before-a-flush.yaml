title: Rows of three widths in one flush are each padded to the widest
rules: [LATE-4]
config: { on_unknown_field: widen }
steps:
  - write: [{ a: 1 }]
  - write: [{ a: 2, b: 3 }]
  - write: [{ a: 4, c: 5, d: 6 }]
  - write: [{ a: 7 }]
  - close
expect:
  out.csv: "a,b,c,d\n1,,,\n2,3,,\n4,,5,6\n7,,,\n"
