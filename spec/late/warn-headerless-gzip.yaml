title: A headerless gzip file drops and names a field that is late after a flush
rules: [LATE-1, LATE-2, COL-4, COMP-3]
config: { path: out.csv.gz, write_headers: false, on_unknown_field: warn }
steps:
  - write: [{ id: 1, name: a }]
  - flush
  - write: [{ id: 2, tier: gold }]
  - close
expect:
  out.csv.gz: { gzip: ["1,a\n", "2,\n"] }
warnings: [{ mentions: [tier] }]
