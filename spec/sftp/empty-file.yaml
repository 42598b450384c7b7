title: An empty file has no record on a server either
rules: [SFTP-2]
config: { source: sftp, path: "in.jsonl" }
existing:
  in.jsonl: ""
steps:
  - read: []
  - close
