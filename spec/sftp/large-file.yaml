title: A file of many reads comes whole
rules: [SFTP-2]
config: { source: sftp, path: "in.jsonl" }
existing:
  in.jsonl: { repeat: 6000, text: "{\"a\":{n},\"t\":\"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\"}\n" }
steps:
  - read_json: { repeat: 6000, text: '{"a":{n},"t":"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"}' }
  - close
