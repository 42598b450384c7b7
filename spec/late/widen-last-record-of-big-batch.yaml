title: A late field in the last of 30,000 records pads all the rest
rules: [LATE-4, ROW-3]
config: { on_unknown_field: widen }
steps:
  - write: [{ id: 0 }]
  - write_json: [{ repeat: 29999, text: '{"id":{n}}' }, '{"id":30000,"tier":"gold"}']
  - close
expect:
  out.csv: ["id,tier\n", { repeat: 30000, from: 0, text: "{n},\n" }, "30000,gold\n"]
