title: No member of an old gzip file remains, whole or torn
rules: [REPLACE-1, COMP-2]
config: { path: out.csv.gz }
existing:
  out.csv.gz: { gzip: ["id\n7\n", "8\n", "9\n"], cut: 3 }
steps:
  - write: [{ id: 1 }]
  - close
expect:
  out.csv.gz: { gzip: ["id\n1\n"] }
