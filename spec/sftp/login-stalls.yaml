title: A server that never greets fails the run
rules: [SFTP-4]
config: { source: sftp, path: "in.jsonl", connect_timeout_secs: 1 }
sftp: { cut_after: 0, then: stall }
must_refuse: { mentions: ["connect_timeout_secs"] }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read
  - close
