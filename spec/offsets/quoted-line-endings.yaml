title: A bookmark counts rows, whatever line endings they hold
rules: [OFFSET-1]
config: { source: csv, offsets: true, checkpoint_records: 1, ignore_blank_lines: true }
existing:
  in.csv: "a\n\"1\n1\n\"\n\n\"2\r\n2\"\n3\n"
steps:
  - read_some: [{ a: "1\n1\n" }]
  - abort
  - open: {}
  - read: [{ a: "2\r\n2" }, { a: "3" }]
  - close
