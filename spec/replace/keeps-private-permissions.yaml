title: A private file stays private when it is replaced
rules: [REPLACE-4]
existing:
  out.csv: { text: "id\n9\n", mode: "600" }
steps:
  - write: [{ id: 1 }]
  - close
expect:
  out.csv: { text: "id\n1\n", mode: "600" }
