title: A checkpoint covers the last small batch as well as the large one before it
rules: [FAULT-6]
steps:
  - write_json: { repeat: 2500, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - write: [{ id: 1, t: last }]
  - checkpoint
  - kill
expect:
  out.csv: { acknowledged: true }
