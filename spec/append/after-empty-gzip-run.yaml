title: What an empty gzip run leaves can be appended to, twice
rules: [APPEND-2, REPLACE-2, APPEND-1]
config: { path: out.csv.gz }
steps:
  - close
  - open: { append: true }
  - write: [{ id: 1 }]
  - close
  - open: { append: true }
  - write: [{ id: 2 }]
  - close
expect:
  out.csv.gz: { gzip: ["id\n1\n2\n"], any_members: true }
