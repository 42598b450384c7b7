title: Names that look like numbers, nulls, formulas or metadata are written as they are
rules: [COL-5, CELL-2]
steps:
  - write:
      - { "#a": 1, "007": 2, "1.0": 3, "7": 4, "=b": 5, _id: 6, "null": 7, "true": 8 }
  - close
expect:
  out.csv: "#a,007,1.0,7,=b,_id,null,true\n1,2,3,4,5,6,7,8\n"
