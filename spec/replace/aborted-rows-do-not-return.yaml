title: The rows of an aborted run do not reach the file of the next
rules: [REPLACE-1]
steps:
  - write_json: { repeat: 3000, text: '{"id":{n},"t":"from the aborted run"}' }
  - abort
  - open: {}
  - write: [{ id: 0, t: kept }]
  - close
expect:
  out.csv: "id,t\n0,kept\n"
