title: A gzip file with a wrong checksum is refused
rules: [SAVED-5]
config: { source: csv, path: in.csv.gz }
must_refuse: { mentions: ["in.csv.gz"] }
existing:
  in.csv.gz: { gzip: ["a,b\n1,x\n"], cut: 8, then: { hex: "00000000 08000000" } }
steps:
  - read
  - close
