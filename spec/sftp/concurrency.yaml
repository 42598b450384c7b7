title: Small files do not overtake a large one on a server
rules: [SFTP-2]
config: { source: sftp, path: "in", concurrency: 4 }
existing:
  in/0.jsonl: { repeat: 5000, text: "{\"a\":{n}}\n" }
  in/1.jsonl: "{\"a\":5001}\n"
  in/2.jsonl: "{\"a\":5002}\n"
  in/3.jsonl: "{\"a\":5003}\n"
  in/4.jsonl: "{\"a\":5004}\n"
  in/5.jsonl: "{\"a\":5005}\n"
  in/6.jsonl: "{\"a\":5006}\n"
steps:
  - read_json: { repeat: 5006, text: '{"a":{n}}' }
  - close
