title: A second header is refused until a setting says what it is
rules: [SAVED-7]
config: { source: csv }
needs: [dialect_detection]
must_refuse: { mentions: ["in.csv", "line 3", "ignore_repeated_headers"] }
existing:
  in.csv: "a,b\n1,x\na,b\n2,y\n"
steps:
  - try_read
  - close
  - open: { ignore_repeated_headers: true }
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
  - open: { ignore_repeated_headers: false }
  - read: [{ a: "1", b: x }, { a: a, b: b }, { a: "2", b: y }]
  - close
