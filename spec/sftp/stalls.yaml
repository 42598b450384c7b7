title: A server that goes quiet in the middle of a file fails the run
rules: [SFTP-5]
config: { source: sftp, path: "in.jsonl", connect_timeout_secs: 2, keepalive_interval_secs: 1 }
sftp: { cut_after: 300000, then: stall }
must_refuse: { mentions: ["in.jsonl"] }
existing:
  in.jsonl: { repeat: 6000, text: "{\"a\":{n},\"t\":\"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\"}\n" }
steps:
  - read
  - close
