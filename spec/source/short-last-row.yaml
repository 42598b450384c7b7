title: A file that stops in the middle of a row is refused
rules: [SAVED-4]
config: { source: csv }
must_refuse: { mentions: ["in.csv", "line 3"] }
existing:
  in.csv: "a,b\n1,x\n2"
steps:
  - read
  - close
