title: So is a compressed file of only white space
rules: [READ-10]
config: { source: csv, path: in.csv.gz }
must_refuse: { mentions: ["in.csv.gz"] }
existing:
  in.csv.gz: { gzip: ["\r\n"] }
steps:
  - read
  - close
