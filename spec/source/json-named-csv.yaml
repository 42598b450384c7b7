title: JSON under the name of a CSV file is told as such
rules: [SAVED-9]
config: { source: csv }
needs: [dialect_detection]
must_refuse: { mentions: ["in.csv", "JSON"] }
existing:
  in.csv: "[{\"a\":1},{\"a\":2}]\n"
steps:
  - read
  - close
