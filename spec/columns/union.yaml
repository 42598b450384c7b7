title: A key first seen in the second record is a column, and the first row is padded
rules: [COL-1, ROW-2]
steps:
  - write:
      - { id: 1, name: p }
      - { id: 2, name: q, note: r }
      - { id: 3, name: s }
  - close
expect:
  out.csv: "id,name,note\n1,p,\n2,q,r\n3,s,\n"
