title: A missing file of a list fails the run
rules: [READ-6]
config: { source: csv, path: "a.csv;gone.csv" }
must_refuse: { mentions: ["gone.csv"] }
existing:
  a.csv: "a\n1\n"
steps:
  - read
  - close
