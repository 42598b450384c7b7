title: There are no more tries than `http_retries` allows
rules: [HTTP-2]
config: { source: file, path: "{url}/in.jsonl", http_retries: 1 }
http:
  - { status: 500 }
  - { status: 502 }
  - {}
must_refuse: { mentions: ["in.jsonl", "502"] }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - try_read
  - close
