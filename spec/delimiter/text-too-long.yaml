title: Two characters are refused, not cut to the first
rules: [DELIM-3]
needs: [config_validation]
config: { delimiter: "||" }
existing: { out.csv: "old\n1\n" }
must_refuse: true
steps:
  - write:
      - { a: p, b: q }
  - close
expect:
  out.csv: { unchanged: true }
