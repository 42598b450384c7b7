title: A first row that could be a title or a header is refused, and either setting settles it
rules: [SAVED-3]
config: { source: csv }
needs: [dialect_detection]
must_refuse: { mentions: ["in.csv", "skip_lines"] }
existing:
  in.csv: "Depot,North,\na,b,c\n1,x,p\n"
steps:
  - try_read
  - close
  - open: { skip_lines: 1 }
  - read: [{ a: "1", b: x, c: p }]
  - close
  - open: { skip_lines: 0, detect_title: false }
  - read: [{ Depot: a, North: b, field_2: c }, { Depot: "1", North: x, field_2: p }]
  - close
