title: A body that is cut between two lines is no shorter file
rules: [HTTP-3]
config: { source: file, path: "{url}/in.jsonl", http_retries: 0 }
http:
  - { cut_after: 8, then: drop }
must_refuse: { mentions: ["in.jsonl"] }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read
  - close
