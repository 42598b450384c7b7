title: Formula characters past a string's start, and values of other types, are not guarded
rules: [SHEET-2, CELL-2]
config: { spreadsheet: true }
steps:
  - write:
      - { a: "p=q", b: "r@s.example", c: "t-u+v", d: "it's", e: true, f: null, g: [-1] }
  - close
expect:
  out.csv: "\uFEFFa,b,c,d,e,f,g\r\np=q,r@s.example,t-u+v,it's,true,,[-1]\r\n"
