title: Strings that start with =, +, - or @ get an apostrophe, in any column
rules: [SHEET-2]
config: { spreadsheet: true }
steps:
  - write:
      - { a: "=1+1", b: "+a" }
      - { a: "-a", b: "@a" }
  - close
expect:
  out.csv: "\uFEFFa,b\r\n'=1+1,'+a\r\n'-a,'@a\r\n"
