title: A quote is enough to need quoting, wherever it stands in the cell
rules: [QUOTE-1]
steps:
  - write:
      - { a: '5" nail', b: p }
      - { a: '"open', b: 'close"' }
  - close
expect:
  out.csv: |
    a,b
    "5"" nail",p
    """open","close"""
