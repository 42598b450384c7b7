title: A column name with a comma is quoted, and its neighbours are not
rules: [QUOTE-2]
steps:
  - write:
      - { "a,b": 1, c: 2, "d,": 3 }
  - close
expect:
  out.csv: "\"a,b\",c,\"d,\"\n1,2,3\n"
