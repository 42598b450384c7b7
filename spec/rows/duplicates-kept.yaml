title: Equal records are all written, adjacent or not, and so are records that share an id
rules: [ROW-1]
steps:
  - write:
      - { id: 1, name: a }
      - { id: 1, name: a }
      - { id: 2, name: b }
      - { id: 1, name: a }
      - { id: 2, name: c }
  - close
expect:
  out.csv: "id,name\n1,a\n1,a\n2,b\n1,a\n2,c\n"
