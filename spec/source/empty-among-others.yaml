title: An empty file beside one with rows is no error
rules: [READ-10]
config: { source: csv, path: "x.csv;y.csv" }
existing:
  x.csv: ""
  y.csv: "a\n1\n"
steps:
  - read: [{ a: "1" }]
  - close
