title: LF is refused as the delimiter
rules: [DELIM-2]
config: { delimiter: 10 }
existing: { out.csv: "old\n1\n" }
must_refuse: true
steps:
  - write:
      - { a: p, b: q }
  - close
expect:
  out.csv: { unchanged: true }
