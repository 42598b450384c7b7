title: A refused append leaves no other file
rules: [PATH-4, APPEND-6]
config: { append: true }
existing:
  out.csv: "id,t\n1,\"open"
steps:
  - { open: {}, must_refuse: true }
  - write: [{ id: 2, t: a }]
  - close
expect:
  out.csv: { unchanged: true }
no_other_files: true
