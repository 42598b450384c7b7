title: A record whose values are the column names is a row, first, last or between
rules: [ROW-1, COL-4]
steps:
  - write:
      - { id: id, name: name }
      - { id: p, name: q }
      - { id: id, name: name }
      - { id: r, name: s }
      - { id: id, name: name }
  - close
expect:
  out.csv: "id,name\nid,name\np,q\nid,name\nr,s\nid,name\n"
