title: A gzip file that is cut after one byte is no header
rules: [SAVED-5]
config: { source: csv, path: in.csv.gz }
must_refuse: { mentions: ["in.csv.gz"] }
existing:
  in.csv.gz: { hex: 1f }
steps:
  - read
  - close
