title: Appending through a symlink reads and extends its target, which keeps its permissions
rules: [APPEND-1, APPEND-3]
config: { append: true }
existing:
  real.csv: { text: "b,a\n2,1\n", mode: "640" }
  out.csv: { symlink: real.csv }
steps:
  - write: [{ a: 3, b: 4 }]
  - close
expect:
  real.csv: { text: "b,a\n2,1\n4,3\n", mode: "640" }
  out.csv: { symlink: real.csv }
