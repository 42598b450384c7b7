title: An empty file has no record
rules: [READ-1]
config: { source: csv }
existing:
  in.csv: ""
steps:
  - read: []
  - close
