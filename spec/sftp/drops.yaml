title: A connection that drops in the middle of a file fails the run
rules: [SFTP-5]
config: { source: sftp, path: "in.jsonl" }
sftp: { cut_after: 300000, then: drop }
must_refuse: { mentions: ["in.jsonl"] }
existing:
  in.jsonl: { repeat: 6000, text: "{\"a\":{n},\"t\":\"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\"}\n" }
steps:
  - read
  - close
