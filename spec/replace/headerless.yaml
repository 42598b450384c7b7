title: A run with no header replaces the old file too
rules: [REPLACE-1, COL-4]
config: { write_headers: false }
existing:
  out.csv: "7,old\n8,old\n"
steps:
  - write: [{ id: 1, name: a }]
  - close
expect:
  out.csv: "1,a\n"
