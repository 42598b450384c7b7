title: A delimiter of 256 is refused, not wrapped to 0
rules: [CONFIG-2]
needs: [config_validation]
config: { delimiter: 256 }
existing: { out.csv: "a,b\n1,2\n" }
must_refuse: true
steps:
  - write:
      - { a: 3, b: 4 }
  - close
expect:
  out.csv: { unchanged: true }
