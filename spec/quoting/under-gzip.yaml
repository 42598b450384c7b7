title: Quoting and line breaks in cells are the same under gzip
rules: [QUOTE-1, QUOTE-2, COMP-2]
config: { path: out.csv.gz }
steps:
  - write:
      - { a: "p\r\nq", "b,c": "r\"s\rt\n" }
  - close
expect:
  out.csv.gz: { gzip: ["a,\"b,c\"\n\"p\r\nq\",\"r\"\"s\rt\n\"\n"], any_members: true }
