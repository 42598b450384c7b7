title: A listing that never comes fails the run, and 0 seconds count as 1
rules: [SFTP-4]
config: { source: sftp, path: "in", list_timeout_secs: 0 }
sftp: { stalls_listing: true }
must_refuse: { mentions: ["list_timeout_secs"] }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/b.jsonl: "{\"a\":2}\n"
steps:
  - read
  - close
