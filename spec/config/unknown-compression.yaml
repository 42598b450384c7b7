title: An unknown compression is refused, not written plain
rules: [CONFIG-2]
needs: [config_validation]
config: { compression: rar }
existing: { out.csv: "a,b\n1,2\n" }
must_refuse: true
steps:
  - write:
      - { a: 3, b: 4 }
  - close
expect:
  out.csv: { unchanged: true }
