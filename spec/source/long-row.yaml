title: A long row is refused with its line, counted past a quoted line ending
rules: [SAVED-4]
config: { source: csv }
must_refuse: { mentions: ["in.csv", "line 4"] }
existing:
  in.csv: "a,b\n\"1\n1\",x\n2,y,z\n"
steps:
  - read
  - close
