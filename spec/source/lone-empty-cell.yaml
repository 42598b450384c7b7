title: In one column, a quoted empty cell and a space are records
rules: [READ-5]
config: { source: csv }
existing:
  in.csv: "a\n\"\"\n \n1\n"
steps:
  - read: [{ a: "" }, { a: " " }, { a: "1" }]
  - close
