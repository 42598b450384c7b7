title: Listed files are read in the order given, each under its own header
rules: [READ-6]
config: { source: csv, path: "z.csv;a.csv" }
existing:
  a.csv: "b,a\ny,2"
  z.csv: "a,b\n1,x\n"
steps:
  - read: [{ a: "1", b: x }, { b: y, a: "2" }]
  - close
