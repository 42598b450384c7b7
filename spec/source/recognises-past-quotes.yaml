title: A comma inside a quoted name is no delimiter
rules: [SAVED-1]
config: { source: csv }
needs: [dialect_detection]
existing:
  in.csv: "id;\"Last, First\"\n1;\"Doe, J\"\n"
steps:
  - read: [{ id: "1", "Last, First": "Doe, J" }]
  - close
