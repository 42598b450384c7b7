title: A list of columns that repeats a name is refused
rules: [CONFIG-2]
needs: [config_validation]
config: { columns: [a, b, a] }
existing: { out.csv: "a,b\n1,2\n" }
must_refuse: true
steps:
  - write:
      - { a: 3, b: 4 }
  - close
expect:
  out.csv: { unchanged: true }
