title: Fields stand in the order of the header
rules: [READ-1]
config: { source: csv }
existing:
  in.csv: "z,a,m\n1,2,3\n"
steps:
  - read: [{ z: "1", a: "2", m: "3" }]
  - close
