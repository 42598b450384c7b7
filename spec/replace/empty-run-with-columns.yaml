title: With given columns a run with no record leaves only the header
rules: [REPLACE-2, COL-6]
config: { columns: [id, name] }
existing:
  out.csv: "id,name\n1,a\n"
steps:
  - close
expect:
  out.csv: "id,name\n"
