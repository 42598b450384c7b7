title: Variables, date codes, braces and percent escapes in a path are plain characters
rules: [PATH-2]
config: { path: "$USER/${now.date}-%Y%m%d-{stream}-a%20b.csv" }
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  "$USER/${now.date}-%Y%m%d-{stream}-a%20b.csv": "a,b\n1,2\n"
