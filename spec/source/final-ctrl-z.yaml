title: A Ctrl-Z at the very end is no value, and one before that is plain text
rules: [SAVED-2]
config: { source: csv }
needs: [dialect_detection]
existing:
  in.csv: "a,b\r\n1,x\x1a\r\n2,y\x1a"
steps:
  - read: [{ a: "1", b: "x\x1a" }, { a: "2", b: y }]
  - close
