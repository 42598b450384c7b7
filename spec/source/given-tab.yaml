title: Tabs keep empty cells between them
rules: [READ-4]
config: { source: csv, delimiter: 9 }
existing:
  in.csv: "a\tb\tc\n\t\tx\n"
steps:
  - read: [{ a: "", b: "", c: x }]
  - close
