title: A batch of more than 65,536 records is written whole and in order
rules: [ROW-3, ROW-1, BATCH-1]
steps:
  - write_json: { repeat: 70000, text: '{"id":{n},"t":"x"}' }
  - close
expect:
  out.csv: ["id,t\n", { repeat: 70000, text: "{n},x\n" }]
