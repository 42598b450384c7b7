title: A title with as many cells as the table, above a blank line, is no header
rules: [SAVED-3]
config: { source: csv }
needs: [dialect_detection]
may_refuse: { mentions: ["in.csv", "skip_lines"] }
existing:
  in.csv: "Stock list;north\n\na;b\n1;x\n2;y\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
