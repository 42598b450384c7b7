title: A title that a blank line sets off is skipped, with a warning
rules: [SAVED-3]
config: { source: csv }
needs: [dialect_detection]
warnings: [{ mentions: ["in.csv", "title"] }]
existing:
  in.csv: "\"Big\" stock list\r\nMade;2031-05-06\r\n\r\na;b;c\r\n1;x;p\r\n2;y;q\r\n"
steps:
  - read: [{ a: "1", b: x, c: p }, { a: "2", b: y, c: q }]
  - close
