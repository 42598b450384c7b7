title: Cells are quoted without a header, from the file's first byte
rules: [QUOTE-1, COL-4]
config: { write_headers: false }
steps:
  - write:
      - { a: "p,q", b: "r\"s" }
      - { a: "t\nu", b: "v\rw" }
  - close
expect:
  out.csv: "\"p,q\",\"r\"\"s\"\n\"t\nu\",\"v\rw\"\n"
