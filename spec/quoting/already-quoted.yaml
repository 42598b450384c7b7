title: A string that already looks like a quoted cell is quoted again
rules: [QUOTE-1, CELL-2]
steps:
  - write:
      - { a: '"p"', b: '""' }
      - { a: '"q,r"', b: '"s","t"' }
  - close
expect:
  out.csv: |
    a,b
    """p""",""""""
    """q,r""","""s"",""t"""
