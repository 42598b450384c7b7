title: A hundred flushes keep every row once, under one header
rules: [FLUSH-2, FLUSH-1]
steps:
  - repeat: 100
    steps:
      - write_json: '{"id":{n},"t":"x"}'
      - flush
  - close
expect:
  out.csv: ["id,t\n", { repeat: 100, text: "{n},x\n" }]
