title: With given columns and no header a run with no record leaves an empty file
rules: [REPLACE-2, COL-4]
config: { columns: [id, name], write_headers: false }
existing:
  out.csv: "1,a\n"
steps:
  - close
expect:
  out.csv: ""
