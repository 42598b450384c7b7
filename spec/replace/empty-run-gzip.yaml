title: An empty gzip run leaves a file that decodes to nothing
rules: [REPLACE-2, COMP-2]
config: { path: out.csv.gz }
existing:
  out.csv.gz: { gzip: ["id\n1\n"] }
steps:
  - close
expect:
  out.csv.gz: { one_of: [{ gzip: [] }, { gzip: [""] }] }
