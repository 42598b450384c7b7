title: A semicolon file is not appended to with commas under error
rules: [APPEND-6]
config: { append: true, on_unknown_field: error }
must_refuse: true
existing:
  out.csv: "x;y\nq;1\n"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: { unchanged: true }
