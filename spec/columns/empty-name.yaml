title: The empty key is a column with an empty name
rules: [COL-5]
steps:
  - write:
      - { "": 1, a: 2 }
      - { a: 4, "": 3 }
  - close
expect:
  out.csv: ",a\n1,2\n3,4\n"
