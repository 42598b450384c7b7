title: A long cell is guarded like a short one
rules: [SHEET-2, ROW-3]
config: { spreadsheet: true }
steps:
  - write_json: ['{"a":"=', { repeat: 70000, text: x }, '"}']
  - close
expect:
  out.csv: ["\uFEFFa\r\n'=", { repeat: 70000, text: x }, "\r\n"]
