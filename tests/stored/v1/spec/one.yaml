version: 1
title: One row
rules: [ROW-1]
steps:
  - write: [{ id: 1 }]
  - close
expect:
  out.csv: "id\n1\n"
