title: A key with dots, brackets or slashes is a name, not a path
rules: [COL-5, COL-3]
steps:
  - write:
      - { a: 1, a.b: 2, a/b: 3, "a[0]": 4, b.c.d: 5 }
  - close
expect:
  out.csv: "a,a.b,a/b,a[0],b.c.d\n1,2,3,4,5\n"
