title: Spacing between nested tokens is removed, and spacing inside nested strings is kept
rules: [CELL-6]
steps:
  - write_json: |
      { "id" : 1 , "m" : { "k 1" : [ 1 , " p, q: r " ] , "l" : [ "s\" t\\" , { } ] } }
  - close
expect:
  out.csv: |
    id,m
    1,"{""k 1"":[1,"" p, q: r ""],""l"":[""s\"" t\\"",{}]}"
