title: A server that gives less than it is asked for leaves no gap
rules: [SFTP-2]
config: { source: sftp, path: "in.jsonl" }
sftp: { max_read: 20000 }
existing:
  in.jsonl: { repeat: 6000, text: "{\"a\":{n},\"t\":\"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\"}\n" }
steps:
  - read_json: { repeat: 6000, text: '{"a":{n},"t":"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"}' }
  - close
