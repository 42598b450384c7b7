title: A title that is padded to the width of the table is skipped, with a warning
rules: [SAVED-3]
config: { source: csv }
needs: [dialect_detection]
warnings: [{ mentions: ["in.csv", "title"] }]
existing:
  in.csv: "Stock list,,\na,b,c\n1,x,p\n2,y,q\n"
steps:
  - read: [{ a: "1", b: x, c: p }, { a: "2", b: y, c: q }]
  - close
