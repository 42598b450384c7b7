title: A quote that never closes does not swallow the rows after it
rules: [SAVED-5]
config: { source: csv }
must_refuse: { mentions: ["in.csv"] }
existing:
  in.csv: "a,b\n1,\"x\n2,y\n3,z\n"
steps:
  - read
  - close
