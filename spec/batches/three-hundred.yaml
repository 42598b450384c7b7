title: Three hundred one-record batches land in order
rules: [ROW-1, BATCH-1]
steps:
  - repeat: 300
    steps:
      - write_json: '{"id":{n},"t":"x"}'
  - close
expect:
  out.csv: ["id,t\n", { repeat: 300, text: "{n},x\n" }]
