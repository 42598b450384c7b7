title: A file that was rotated before the first run is not read
rules: [OFFSET-5]
config: { source: csv, offsets: true }
existing:
  in.csv.2: "a\n0\n"
  in.csv: "a\n1\n"
steps:
  - touch: { in.csv.2: 1000 }
  - read: [{ a: "1" }]
  - close
  - put: { in.csv.1: "a\n1\n2\n", in.csv: "a\n3\n" }
  - open: {}
  - read: [{ a: "2" }, { a: "3" }]
  - close
