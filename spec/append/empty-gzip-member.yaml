title: A gzip file that decodes to nothing gets a header
rules: [APPEND-2]
config: { path: out.csv.gz, append: true }
existing:
  out.csv.gz: { gzip: [""] }
steps:
  - write: [{ id: 1 }]
  - close
expect:
  out.csv.gz: { gzip: ["id\n1\n"], any_members: true }
