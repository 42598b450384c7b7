title: Nothing is read as a number, a boolean, a date or a null
rules: [READ-1]
config: { source: csv }
existing:
  in.csv: "v\n007\n1.50\n1e3\ntrue\nNULL\nNaN\n2024-01-02\n12345678901234567890123\n"
steps:
  - read: [{ v: "007" }, { v: "1.50" }, { v: "1e3" }, { v: "true" }, { v: "NULL" }, { v: NaN }, { v: 2024-01-02 }, { v: "12345678901234567890123" }]
  - close
