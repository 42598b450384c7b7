title: "`columns` replaces a header that repeats a name"
rules: [READ-3]
config: { source: csv, columns: [a, b] }
existing:
  in.csv: "n,n\n1,x\n2,y\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
