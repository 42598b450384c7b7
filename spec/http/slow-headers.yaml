title: An answer that does not start in time is asked for again
rules: [HTTP-2]
config: { source: file, path: "{url}/in.jsonl", http_read_timeout_secs: 1, http_connect_timeout_secs: 5 }
http:
  - { then: stall }
  - {}

existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
