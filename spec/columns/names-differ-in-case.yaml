title: Keys that differ only in case are different columns
rules: [COL-5]
steps:
  - write:
      - { ID: 1, Id: 2, id: 3 }
      - { id: 4 }
  - close
expect:
  out.csv: "ID,Id,id\n1,2,3\n,,4\n"
