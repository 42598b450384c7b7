title: Rows of only delimiters can be skipped, and a quoted empty cell is none
rules: [READ-5]
config: { source: csv, ignore_empty_rows: true }
existing:
  in.csv: "a,b\n,\n1,x\n\"\",\n,\n"
steps:
  - read: [{ a: "1", b: x }, { a: "", b: "" }]
  - close
