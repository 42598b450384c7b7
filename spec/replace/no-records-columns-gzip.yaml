title: The header of a run with no record is compressed like any other text
rules: [REPLACE-2, COMP-2]
config: { path: out.csv.gz, columns: [id, name] }
steps:
  - close
expect:
  out.csv.gz: { gzip: ["id,name\n"] }
