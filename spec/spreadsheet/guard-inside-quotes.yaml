title: A formula that needs quoting has its apostrophe inside the quotes
rules: [SHEET-2, QUOTE-1]
config: { spreadsheet: true }
steps:
  - write:
      - { a: "=SUM(1,2)", b: '="p"', c: "=q\nr" }
  - close
expect:
  out.csv: "\uFEFFa,b,c\r\n\"'=SUM(1,2)\",\"'=\"\"p\"\"\",\"'=q\nr\"\r\n"
