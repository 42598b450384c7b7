title: NUL neither ends a cell nor is dropped
rules: [CELL-2]
steps:
  - write:
      - { a: "p\0q", b: "\0r" }
      - { a: "s\0", b: "\0" }
  - close
expect:
  out.csv: "a,b\np\0q,\0r\ns\0,\0\n"
