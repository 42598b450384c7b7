title: The none setting reads and extends a .zst path as plain text
rules: [COMP-1, APPEND-3]
config: { path: out.csv.zst, compression: none, append: true }
existing:
  out.csv.zst: "b,a\n2,1\n"
steps:
  - write: [{ a: 3, b: 4 }]
  - close
expect:
  out.csv.zst: "b,a\n2,1\n4,3\n"
