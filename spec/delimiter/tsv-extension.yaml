title: A path that ends in .tsv still gets commas
rules: [DELIM-1]
config: { path: out.tsv }
steps:
  - write:
      - { a: p, b: q }
  - close
expect:
  out.tsv: "a,b\np,q\n"
