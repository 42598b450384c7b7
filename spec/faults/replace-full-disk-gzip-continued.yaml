title: A gzip replace that cannot be finished leaves the old file through a later flush and close
rules: [FAULT-3, REPLACE-3]
needs: [atomic_replace]
config: { path: out.csv.gz }
existing:
  out.csv.gz: { gzip: ["id,t\n1,old\n"] }
steps:
  - { open: {}, file_limit: 16, at_limit: continue }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - flush
  - flush
  - close
expect:
  out.csv.gz: { unchanged: true }
