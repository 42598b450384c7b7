title: A file of no bytes is refused
rules: [READ-10]
config: { source: csv }
must_refuse: { mentions: ["in.csv"] }
existing:
  in.csv: ""
steps:
  - read
  - close
