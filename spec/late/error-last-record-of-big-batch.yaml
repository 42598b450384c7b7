title: A late field in the last of 30,000 records keeps all of them out of the file
rules: [LATE-3, BATCH-5, ROW-3]
config: { on_unknown_field: error }
steps:
  - write: [{ id: first }]
  - write_json: [{ repeat: 29999, text: '{"id":{n}}' }, '{"id":30000,"tier":"gold"}']
    error: { mentions: [tier] }
  - write: [{ id: last }]
  - close
expect:
  out.csv: "id\nfirst\nlast\n"
