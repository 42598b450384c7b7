title: A data frame's index keeps its empty name
rules: [READ-1]
config: { source: csv }
existing:
  in.csv: ",a\n0,x\n"
steps:
  - read: [{ "": "0", a: x }]
  - close
