title: Words that some programs use for a missing or special value are text
rules: [CELL-2]
steps:
  - write:
      - { a: "null", b: "NULL", c: "None", d: "nil" }
      - { a: "NaN", b: "nan", c: "NA", d: "N/A" }
      - { a: "undefined", b: '\N', c: "Infinity", d: "-inf" }
  - close
expect:
  out.csv: |
    a,b,c,d
    null,NULL,None,nil
    NaN,nan,NA,N/A
    undefined,\N,Infinity,-inf
