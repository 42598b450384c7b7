title: A short row is refused with its line
rules: [SAVED-4]
config: { source: csv }
must_refuse: { mentions: ["in.csv", "line 3"] }
existing:
  in.csv: "a,b\n1,x\n2\n3,z\n"
steps:
  - read
  - close
