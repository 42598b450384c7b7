title: Header names that differ only in case or spaces are different columns
rules: [APPEND-3, COL-5]
config: { append: true }
existing:
  out.csv: "id, id,ID,id \n1,2,3,4\n"
steps:
  - write: [{ " id": 6, ID: 7, id: 5, "id ": 8 }]
  - close
expect:
  out.csv: "id, id,ID,id \n1,2,3,4\n5,6,7,8\n"
