title: A gzip file that is cut off is refused
rules: [SAVED-5]
config: { source: csv, path: in.csv.gz }
must_refuse: { mentions: ["in.csv.gz"] }
existing:
  in.csv.gz: { gzip: ["a,b\n1,x\n", "2,y\n3,z\n"], cut: 12 }
steps:
  - read
  - close
