title: Null, a missing field, true and false are told apart in one column
rules: [CELL-7, CELL-3]
steps:
  - write: [{ id: 1, flag: true }, { id: 2, flag: false }, { id: 3, flag: null }, { id: 4 }]
  - close
expect:
  out.csv: "id,flag\n1,true\n2,false\n3,\n4,\n"
