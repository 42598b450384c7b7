title: A blank line can be a record of empty values
rules: [READ-5]
config: { source: csv, ignore_blank_lines: false }
existing:
  in.csv: "a,b\r\n1,x\r\n\r\n2,y\r\n"
steps:
  - read: [{ a: "1", b: x }, { a: "", b: "" }, { a: "2", b: y }]
  - close
