title: A replaced gzip file keeps permission bits that the umask would clear
rules: [REPLACE-4]
config: { path: out.csv.gz }
existing:
  out.csv.gz: { gzip: ["id\n9\n"], mode: "666" }
steps:
  - write: [{ id: 1 }]
  - close
expect:
  out.csv.gz: { gzip: ["id\n1\n"], mode: "666" }
