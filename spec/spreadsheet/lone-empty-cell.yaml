title: A lone empty cell is a pair of quotes and CRLF
rules: [SHEET-1, QUOTE-3]
config: { spreadsheet: true }
steps:
  - write: [{ w: "" }, { w: p }, { w: null }]
  - close
expect:
  out.csv: "\uFEFFw\r\n\"\"\r\np\r\n\"\"\r\n"
