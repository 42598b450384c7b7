title: A successful run with no record leaves none of the old rows
rules: [REPLACE-2, REPLACE-1]
existing:
  out.csv: "id\n1\n2\n"
steps:
  - close
expect:
  out.csv: ""
