title: A header alone is no record
rules: [READ-1]
config: { source: csv }
existing:
  in.csv: "a,b\n"
steps:
  - read: []
  - close
