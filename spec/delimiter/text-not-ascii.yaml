title: A character beyond ASCII is refused as the delimiter
rules: [DELIM-3]
needs: [config_validation]
config: { delimiter: "\u00A7" }
existing: { out.csv: "old\n1\n" }
must_refuse: true
steps:
  - write:
      - { a: p, b: q }
  - close
expect:
  out.csv: { unchanged: true }
