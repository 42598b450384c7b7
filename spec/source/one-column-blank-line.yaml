title: In one column, a blank line is refused until a setting says what it is
rules: [SAVED-7, READ-5]
config: { source: csv }
needs: [dialect_detection]
must_refuse: { mentions: ["in.csv", "line 3", "ignore_blank_lines"] }
existing:
  in.csv: "a\nx\n\ny\n"
steps:
  - try_read
  - close
  - open: { ignore_blank_lines: false }
  - read: [{ a: x }, { a: "" }, { a: y }]
  - close
  - open: { ignore_blank_lines: true }
  - read: [{ a: x }, { a: y }]
  - close
