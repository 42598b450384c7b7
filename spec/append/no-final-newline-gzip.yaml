title: A gzip file whose text has no final line ending gets one before the new rows
rules: [APPEND-5]
config: { path: out.csv.gz, append: true }
existing:
  out.csv.gz: { gzip: ["x,y\nq,1"] }
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv.gz: { gzip: ["x,y\nq,1\nr,2\n"], any_members: true }
