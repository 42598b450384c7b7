title: A missing file is no empty file
rules: [READ-6]
config: { source: csv }
must_refuse: { mentions: ["in.csv"] }
steps:
  - read
  - close
