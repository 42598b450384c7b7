title: A semicolon file is not appended to with commas under warn
rules: [APPEND-6]
config: { append: true, on_unknown_field: warn }
must_refuse: true
existing:
  out.csv: "x;y\nq;1\n"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: { unchanged: true }
