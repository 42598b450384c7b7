title: A checkpoint is not confirmed before the appended gzip member is finished
rules: [FAULT-6, COMP-2]
config: { path: out.csv.gz, append: true }
existing:
  out.csv.gz: { gzip: ["id,t\n1,old\n"] }
steps:
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - checkpoint
  - kill
expect:
  out.csv.gz: { acknowledged: true }
