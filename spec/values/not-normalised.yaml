title: Composed, decomposed and compatibility characters each keep their form
rules: [CELL-2]
steps:
  - write:
      - { a: "caf\u00E9", b: "cafe\u0301" }
      - { a: "\u212B\uFB01\uFF21", b: "\u0301q\u0307\u0323" }
  - close
expect:
  out.csv: "a,b\ncaf\u00E9,cafe\u0301\n\u212B\uFB01\uFF21,\u0301q\u0307\u0323\n"
