title: Where the header allows two delimiters, the rows decide
rules: [SAVED-1]
config: { source: csv }
needs: [dialect_detection]
existing:
  in.csv: "name;price, EUR\ntea;2\nrice;1,5\n"
steps:
  - read: [{ name: tea, "price, EUR": "2" }, { name: rice, "price, EUR": "1,5" }]
  - close
