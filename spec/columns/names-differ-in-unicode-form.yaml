title: Composed and decomposed keys are different columns
rules: [COL-5, ROW-2]
steps:
  - write:
      - { "e\u0301": 1, "\u00E9": 2, "\U0001F600": 3 }
      - { "\u00E9": 4 }
  - close
expect:
  out.csv: "e\u0301,\u00E9,\U0001F600\n1,2,3\n,4,\n"
