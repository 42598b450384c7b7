title: The delimiter holds under gzip
rules: [DELIM-1, COMP-2]
config: { path: out.csv.gz, delimiter: 9 }
steps:
  - write:
      - { a: "p\tq", b: "r,s" }
  - close
expect:
  out.csv.gz: { gzip: ["a\tb\n\"p\tq\"\tr,s\n"], any_members: true }
