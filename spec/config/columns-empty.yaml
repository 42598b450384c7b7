title: An empty list of columns is refused
rules: [CONFIG-2]
needs: [config_validation]
config: { columns: [] }
existing: { out.csv: "a,b\n1,2\n" }
must_refuse: true
steps:
  - write:
      - { a: 3, b: 4 }
  - close
expect:
  out.csv: { unchanged: true }
