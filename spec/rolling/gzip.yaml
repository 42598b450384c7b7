title: Each part is a whole gzip file
rules: [ROLL-1, COMP-1]
config: { path: out, rolling: { max_records_per_file: 2, file_name_pattern: "p-${timestamp}.csv.gz" } }
needs: [gzip]
steps:
  - write: [{ id: 1 }, { id: 2 }, { id: 3 }]
  - close
expect:
  "out/p-*.csv.gz": { parts: [{ gzip: ["id\n1\n2\n"] }, { gzip: ["id\n3\n"] }] }
