title: "`columns` names the fields of a file with no header"
rules: [READ-3]
config: { source: csv, columns: [a, b], has_headers: false }
existing:
  in.csv: "1,x\n2,y\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
