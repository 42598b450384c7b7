title: A space after every delimiter is refused until `trim` says what it is
rules: [SAVED-7]
config: { source: csv }
needs: [dialect_detection]
must_refuse: { mentions: ["in.csv", "trim"] }
existing:
  in.csv: "a; b\n1; x\n2; y\n"
steps:
  - try_read
  - close
  - open: { trim: true }
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
  - open: { trim: false }
  - read: [{ a: "1", " b": " x" }, { a: "2", " b": " y" }]
  - close
