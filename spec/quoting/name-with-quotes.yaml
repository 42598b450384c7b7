title: Every quote in a column name is doubled
rules: [QUOTE-2, QUOTE-1]
steps:
  - write:
      - { '"a"': 1, 'b"c"d': 2 }
  - close
expect:
  out.csv: |
    """a""","b""c""d"
    1,2
