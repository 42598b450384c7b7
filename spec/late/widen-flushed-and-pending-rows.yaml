title: Flushed rows and rows still waiting for a flush are both padded, once each
rules: [LATE-4]
config: { on_unknown_field: widen }
steps:
  - write: [{ a: 1 }]
  - flush
  - write: [{ a: 2 }]
  - write: [{ a: 3, b: 4 }]
  - write: [{ a: 5, c: 6 }]
  - close
expect:
  out.csv: "a,b,c\n1,,\n2,,\n3,4,\n5,,6\n"
