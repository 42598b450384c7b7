title: Excel's sep line states the delimiter
rules: [SAVED-1]
config: { source: csv }
needs: [dialect_detection]
existing:
  in.csv: "sep=;\r\na;b\r\n1;x\r\n2;y\r\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
