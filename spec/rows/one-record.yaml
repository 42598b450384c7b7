title: One record is a header and one row, each ending in LF
rules: [ROW-1, ROW-2, COL-4]
steps:
  - write:
      - { id: 1, name: Ada }
  - close
expect:
  out.csv: "id,name\n1,Ada\n"
