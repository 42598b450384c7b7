title: A 503 and a dropped connection are tried again
rules: [HTTP-2]
config: { source: file, path: "{url}/in.jsonl", http_retries: 2 }
http:
  - { status: 503 }
  - { then: drop }
  - {}

existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
