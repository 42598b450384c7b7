title: A remote path that leads to nothing is an error
rules: [SFTP-2]
config: { source: sftp, path: "gone" }
must_refuse: { mentions: ["gone"] }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - try_read
  - close
