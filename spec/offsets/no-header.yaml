title: Without a header, the first row is not given again
rules: [OFFSET-1]
config: { source: csv, offsets: true, checkpoint_records: 1, has_headers: false }
existing:
  in.csv: "1\n2\n"
steps:
  - read_some: [{ field_0: "1" }]
  - abort
  - open: {}
  - read: [{ field_0: "2" }]
  - close
