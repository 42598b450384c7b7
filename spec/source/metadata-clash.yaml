title: Metadata overwrites no column
rules: [READ-8, SAVED-5]
config: { source: csv, metadata: true }
must_refuse: { mentions: ["in.csv", "csv.line"] }
existing:
  in.csv: "a,csv.line\n1,x\n"
steps:
  - try_read
  - close
