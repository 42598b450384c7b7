title: A wrong password fails, and is not shown
rules: [SFTP-1]
config: { source: sftp, path: "in.jsonl", password: hunter2 }
must_refuse: { hides: [hunter2] }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - try_read
  - close
