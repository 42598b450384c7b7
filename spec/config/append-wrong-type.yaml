title: A word for append is refused, not read as true or false
rules: [CONFIG-2]
needs: [config_validation]
config: { append: perhaps }
existing: { out.csv: "a,b\n1,2\n" }
must_refuse: true
steps:
  - write:
      - { a: 3, b: 4 }
  - close
expect:
  out.csv: { unchanged: true }
