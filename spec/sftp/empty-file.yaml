title: An empty file is refused on a server too
rules: [LIST-7, SFTP-2]
config: { source: sftp, path: "in.jsonl" }
must_refuse: { mentions: ["in.jsonl"] }
existing:
  in.jsonl: ""
steps:
  - read
  - close
