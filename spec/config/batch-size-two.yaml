title: A batch_size that does not divide the batch loses no remainder
rules: [CONFIG-1, BATCH-1]
config: { batch_size: 2 }
steps:
  - write_json: { repeat: 5, text: '{"a":{n},"b":"x"}' }
  - write_json: { repeat: 3, from: 6, text: '{"a":{n},"b":"x"}' }
  - close
expect:
  out.csv: ["a,b\n", { repeat: 8, text: "{n},x\n" }]
