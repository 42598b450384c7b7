title: A batch_size that is not a whole number is refused, though it has no effect
rules: [CONFIG-2]
needs: [config_validation]
must_refuse: true
config: { batch_size: -1 }
existing:
  out.csv: "a\n1\n"
steps:
  - write: [{ a: 3 }]
  - close
expect:
  out.csv: { unchanged: true }
