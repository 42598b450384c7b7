title: The zstd setting overrides a .gz suffix
rules: [COMP-1]
config: { path: out.csv.gz, compression: zstd }
steps:
  - write: [{ id: 1, name: a }, { id: 2, name: b }]
  - close
expect:
  out.csv.gz: { zstd: ["id,name\n1,a\n2,b\n"] }
