title: Keys with the same length, a long common prefix or the same joined text are told apart
rules: [COL-3, COL-5]
steps:
  - write:
      - { a: 1, ab: 2, bc: 3, c: 4, customer_address_1_city: 5, customer_address_2_city: 6 }
      - { ab: 8, a: 7, bc: 9, c: 10, customer_address_2_city: 12, customer_address_1_city: 11 }
      - { a: 13, bc: 14 }
      - { ab: 15, c: 16 }
  - close
expect:
  out.csv: |
    a,ab,bc,c,customer_address_1_city,customer_address_2_city
    1,2,3,4,5,6
    7,8,9,10,11,12
    13,,14,,,
    ,15,,16,,
