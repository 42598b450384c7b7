title: A second header is known after a byte order mark
rules: [SAVED-7]
config: { source: csv, ignore_repeated_headers: true }
existing:
  in.csv: "\ufeff\"a\",\"b\"\n1,x\n\ufeff\"a\",\"b\"\n2,y\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
