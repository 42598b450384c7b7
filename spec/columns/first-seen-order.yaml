title: Columns follow the record's key order, not the alphabet
rules: [COL-2]
pins_column_order: true
steps:
  - write:
      - { id: 1, name: A, active: true }
  - close
expect:
  out.csv: "id,name,active\n1,A,true\n"
