title: Keys such as __proto__ and constructor are columns, and empty where a record lacks them
rules: [COL-5, CELL-1]
steps:
  - write_json: |
      {"__proto__":"p","constructor":"q","hasOwnProperty":"r","id":1,"length":"s","toString":"t"}
      {"id":2}
  - close
expect:
  out.csv: "__proto__,constructor,hasOwnProperty,id,length,toString\np,q,r,1,s,t\n,,,2,,\n"
