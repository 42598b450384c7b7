title: A pattern with no timestamp overwrites nothing
rules: [ROLL-5]
config: { path: out, rolling: { max_records_per_file: 1, topic: t, file_name_pattern: "${topic}.csv" } }
existing:
  out/t.csv: "id\n0\n"
steps:
  - write: [{ id: 1 }, { id: 2 }]
  - close
  - open: {}
  - write: [{ id: 3 }]
  - close
expect:
  "out/t*.csv": { parts: ["id\n0\n", "id\n1\n", "id\n2\n", "id\n3\n"] }
