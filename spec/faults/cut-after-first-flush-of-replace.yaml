title: A replacing run that is cut after its first flush leaves whole rows for the next
rules: [FAULT-2]
needs: [crash_recovery]
steps:
  - { open: {}, file_limit: 1226, at_limit: kill }
  - write_json: { repeat: 100, from: 100, text: '{"id":{n},"t":"new-row"}' }
  - flush
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - close
  - open: { append: true }
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
