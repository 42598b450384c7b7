title: An unknown on_unknown_field is refused, even with no late field
rules: [CONFIG-2]
needs: [config_validation]
config: { on_unknown_field: ignore }
existing: { out.csv: "a,b\n1,2\n" }
must_refuse: true
steps:
  - write:
      - { a: 3, b: 4 }
  - close
expect:
  out.csv: { unchanged: true }
