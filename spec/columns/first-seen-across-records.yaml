title: A key from a later record goes last, wherever that record puts it
rules: [COL-2, COL-1]
pins_column_order: true
steps:
  - write:
      - { m: 1, d: 2 }
      - { z: 3, m: 4, a: 5 }
      - { k: 6, a: 7, d: 8, z: 9 }
  - close
expect:
  out.csv: "m,d,z,a,k\n1,2,,,\n4,,3,5,\n,8,9,7,6\n"
