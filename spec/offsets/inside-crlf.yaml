title: Resuming in a CRLF file makes no blank record, and keeps the line numbers
rules: [OFFSET-1, READ-8]
config: { source: csv, offsets: true, checkpoint_records: 1, ignore_blank_lines: false, metadata: true }
existing:
  in.csv: "a\r\n1\r\n2\r\n"
steps:
  - read_some: [{ a: "1", csv.file: "{folder}/in.csv", csv.line: 2 }]
  - abort
  - open: {}
  - read: [{ a: "2", csv.file: "{folder}/in.csv", csv.line: 3 }]
  - close
