title: The old file's columns, line ending and byte order mark do not carry over
rules: [REPLACE-1, ROW-2]
existing:
  out.csv: "\uFEFFname,gone,id\r\nold,x,9\r\n"
steps:
  - write: [{ id: 1, name: a }]
  - close
expect:
  out.csv: "id,name\n1,a\n"
