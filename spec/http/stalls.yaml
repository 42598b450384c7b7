title: A body that stalls fails the run
rules: [HTTP-3]
config: { source: file, path: "{url}/in.jsonl", http_retries: 0, http_read_timeout_secs: 1 }
http:
  - { cut_after: 8, then: stall }
must_refuse: { mentions: ["in.jsonl"] }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read
  - close
