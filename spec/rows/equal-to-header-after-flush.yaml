title: A row that looks like the header is kept when it is the first after a flush
rules: [ROW-1, FLUSH-2]
steps:
  - write: [{ id: p, name: q }]
  - flush
  - write: [{ id: id, name: name }, { id: r, name: s }]
  - close
expect:
  out.csv: "id,name\np,q\nid,name\nr,s\n"
