# SHEET-2 gives the first form. The others are tolerated: no formula follows.
title: A leading tab or CR is kept, not stripped to make the cell safe
rules: [SHEET-2, QUOTE-1]
config: { spreadsheet: true }
steps:
  - write:
      - { a: "\tp", b: "\rq" }
  - close
expect:
  out.csv:
    one_of:
      - "\uFEFFa,b\r\n'\tp,\"'\rq\"\r\n"
      - "\uFEFFa,b\r\n'\tp,\"\rq\"\r\n"
      - "\uFEFFa,b\r\n\tp,\"\rq\"\r\n"
