title: A batch refused after a flush leaves the gzip stream whole
rules: [BATCH-5, COMP-2]
config: { path: out.csv.gz }
steps:
  - write: [{ a: 1, b: 2 }]
  - flush
  - { write: [{ a: 3, b: 4 }, true], error: true }
  - write: [{ a: 5, b: 6 }]
  - close
expect:
  out.csv.gz: { gzip: ["a,b\n1,2\n5,6\n"], any_members: true }
