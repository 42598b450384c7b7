title: A remote file is held to `max_object_bytes`
rules: [LIMIT-1]
config: { source: sftp, path: "in.txt", format: raw_text, max_object_bytes: 1000 }
must_refuse: { mentions: ["in.txt", "max_object_bytes"] }
existing:
  in.txt: { repeat: 2000, text: x }
steps:
  - try_read
  - close
