title: Without a header, a first cell that starts with U+FEFF is quoted and kept
rules: [QUOTE-4, CELL-2]
config: { write_headers: false }
steps:
  - write:
      - { a: "\uFEFFp", b: q }
  - close
expect:
  out.csv: "\"\uFEFFp\",q\n"
