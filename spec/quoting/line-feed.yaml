title: LF is quoted and kept, at either end of a cell and when doubled
rules: [QUOTE-1, CELL-2]
steps:
  - write:
      - { a: "p\nq", b: "\nr" }
      - { a: "s\n\nt", b: "\n" }
      - { a: "u\n", b: "v\n" }
  - close
expect:
  out.csv: "a,b\n\"p\nq\",\"\nr\"\n\"s\n\nt\",\"\n\"\n\"u\n\",\"v\n\"\n"
