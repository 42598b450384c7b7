title: A key is the same column however the JSON escapes it
rules: [COL-5, COL-3]
steps:
  - write_json: |
      {"a":1,"b/c":2,"\u00e9":3}
      {"\u0061":4,"b\/c":5,"\u00E9":6}
  - close
expect:
  out.csv: "a,b/c,\u00E9\n1,2,3\n4,5,6\n"
