title: The configured delimiter holds, with no sep= line
rules: [SHEET-1, SHEET-2, DELIM-1]
config: { spreadsheet: true, delimiter: 59 }
steps:
  - write:
      - { a: "=SUM(1;2)", b: 1.5 }
  - close
expect:
  out.csv: "\uFEFFa;b\r\n\"'=SUM(1;2)\";1.5\r\n"
