title: After a kill with a large batch unflushed, the next run finds only whole rows in the gzip file
rules: [FAULT-2]
needs: [crash_recovery]
config: { path: out.csv.gz, append: true }
steps:
  - write: [{ id: 1, t: flushed }]
  - flush
  - write_json: { repeat: 9000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - kill
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv.gz: { acknowledged: true }
