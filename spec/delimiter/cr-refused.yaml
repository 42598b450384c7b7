title: CR is refused as the delimiter, and no file is made
rules: [DELIM-2]
config: { delimiter: 13 }
must_refuse: true
steps:
  - write:
      - { a: p, b: q }
  - close
expect:
  out.csv: null
