title: U+FEFF at the start of compressed text is quoted too, and only once
rules: [QUOTE-4, COMP-2]
config: { path: out.csv.gz }
steps:
  - write:
      - { "\uFEFFa,\"b": 1 }
  - close
expect:
  out.csv.gz: { gzip: ["\"\uFEFFa,\"\"b\"\n1\n"], any_members: true }
