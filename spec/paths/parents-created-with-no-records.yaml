title: Missing folders are created for a run with no record
rules: [PATH-1, REPLACE-2]
config: { path: data/day/out.csv }
steps:
  - close
expect:
  data/day/out.csv: ""
