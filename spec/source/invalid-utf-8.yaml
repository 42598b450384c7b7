title: A byte that is not UTF-8 is refused with its line
rules: [SAVED-5]
config: { source: csv }
must_refuse: { mentions: ["in.csv", "line 3"] }
existing:
  in.csv: { hex: "612c620a312c780a322ce90a" }
steps:
  - read
  - close
