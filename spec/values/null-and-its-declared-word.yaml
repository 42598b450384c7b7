title: The word that a sink declares for null is told from a text or number with that spelling
rules: [CELL-7]
steps:
  - write:
      - { id: 1, t: null, n: null }
      - { id: 2, t: "{declared_null}", n: "{declared_null_number}" }
      - { id: 3, t: x, n: 7 }
  - close
expect:
  out.csv: { acknowledged: true }
