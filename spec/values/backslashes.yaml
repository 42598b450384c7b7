title: A backslash is an ordinary character, at the end of a cell too
rules: [CELL-2, QUOTE-5]
steps:
  - write:
      - { a: 'C:\new\table', b: '\\host' }
      - { a: 'end\', b: '\u0041\' }
  - close
expect:
  out.csv: |
    a,b
    C:\new\table,\\host
    end\,\u0041\
