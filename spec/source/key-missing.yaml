title: A key that is no column fails the run
rules: [READ-8]
config: { source: csv, key_field: id }
must_refuse: { mentions: ["in.csv", "id"] }
existing:
  in.csv: "a,b\n1,x\n"
steps:
  - try_read
  - close
