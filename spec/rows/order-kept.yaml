title: Rows stand in the order written, not sorted by any column
rules: [ROW-1]
steps:
  - write:
      - { id: 3, name: m }
      - { id: 10, name: z }
      - { id: 1, name: q }
      - { id: 2, name: a }
  - close
expect:
  out.csv: "id,name\n3,m\n10,z\n1,q\n2,a\n"
