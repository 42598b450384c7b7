title: A zstd file that is cut off is refused
rules: [SAVED-5]
config: { source: csv, path: in.csv.zst }
must_refuse: { mentions: ["in.csv.zst"] }
existing:
  in.csv.zst: { zstd: ["a,b\n1,x\n", "2,y\n3,z\n"], cut: 12 }
steps:
  - read
  - close
