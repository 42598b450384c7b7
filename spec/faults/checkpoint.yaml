title: Rows before a confirmed checkpoint outlive a kill
rules: [FAULT-6]
steps:
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - checkpoint
  - kill
expect:
  out.csv: { acknowledged: true }
