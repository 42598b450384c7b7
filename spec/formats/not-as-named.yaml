title: A file that is not what its name says is told as what it is
rules: [SAVED-9]
config: { source: file, path: "in" }
needs: [excel, orc, parquet]
must_refuse: { mentions: ["1.json", "zip archive"] }
# The first is a zip archive, and the second starts as an .xls workbook, or one with a password, does.
existing:
  in/1.json:
    hex: |
      504b03041400000008000000210029bb4c0d040000000200000006000000612e6a736f6e8b8e0500504b0102140314000000080000002100
      29bb4c0d0400000002000000060000000000000000000000800100000000612e6a736f6e504b050600000000010001003400000028000000
      0000
  in/2.xlsx:
    hex: |
      d0cf11e0a1b11ae1000000000000000000000000000000000000000000000000
  in/3.orc: "a;b\n1;x\n"
  in/4.parquet: "{\"a\":1}\n"
  in/5.orc: "Not found"
steps:
  - read
  - close
  - open: { path: in/2.xlsx }
    must_refuse: { mentions: ["2.xlsx", ".xls ", "password"] }
  - try_read
  - close
  - open: { path: in/3.orc }
    must_refuse: { mentions: ["3.orc", "csv"] }
  - try_read
  - close
  - open: { path: in/4.parquet }
    must_refuse: { mentions: ["4.parquet", "JSON"] }
  - try_read
  - close
  - open: { path: in/5.orc }
    must_refuse: { mentions: ["5.orc"] }
  - try_read
  - close
