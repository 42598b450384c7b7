title: By default, text that looks like a formula is not guarded
rules: [CELL-2]
steps:
  - write:
      - { a: "=2+3", b: "+a" }
      - { a: "-a", b: "@a" }
      - { a: "'=b", b: "=SUM(A1:A2)" }
  - close
expect:
  out.csv: "a,b\n=2+3,+a\n-a,@a\n'=b,=SUM(A1:A2)\n"
