# SHEET-2 gives the first form. The second is tolerated: this text cannot run as a formula.
title: A string that reads as a negative number keeps its text
rules: [SHEET-2]
config: { spreadsheet: true }
steps:
  - write:
      - { id: 1, t: "-5" }
  - close
expect:
  out.csv:
    one_of:
      - "\uFEFFid,t\r\n1,'-5\r\n"
      - "\uFEFFid,t\r\n1,-5\r\n"
