title: Every entry counts against the limit, matching or not
rules: [SFTP-4]
config: { source: sftp, path: "in", glob: "*.jsonl", max_listed_entries: 3 }
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/b.md: x
  in/c.md: x
steps:
  - read: [{ a: 1 }]
  - close
  - { open: { max_listed_entries: 2 }, must_refuse: { mentions: [max_listed_entries] } }
  - try_read
  - close
