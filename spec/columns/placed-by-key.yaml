title: Values are placed by key, whatever each record's own order
rules: [COL-3]
steps:
  - write:
      - { a: 1, b: 2, c: 3, d: 4 }
      - { d: 8, c: 7, b: 6, a: 5 }
      - { a: 9, c: 11, b: 10, d: 12 }
      - { a: 13, b: 14, d: 16, c: 15 }
      - { a: 17, b: 18, c: 19, d: 20 }
  - close
expect:
  out.csv: "a,b,c,d\n1,2,3,4\n5,6,7,8\n9,10,11,12\n13,14,15,16\n17,18,19,20\n"
