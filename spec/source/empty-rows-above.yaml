title: Empty spreadsheet rows above the header, and lines of spaces, are skipped
rules: [SAVED-2]
config: { source: csv }
needs: [dialect_detection]
existing:
  in.csv: ";\n;\na;b\n1;x\n  \n2;y\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
