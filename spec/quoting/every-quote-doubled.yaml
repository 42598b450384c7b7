title: Every quote is doubled, not only the first, and runs of quotes too
rules: [QUOTE-1]
steps:
  - write:
      - { a: 'p "q" r "s" t', b: 'u""v' }
      - { a: '"', b: '"""' }
  - close
expect:
  out.csv: |
    a,b
    "p ""q"" r ""s"" t","u""""v"
    """",""""""""
