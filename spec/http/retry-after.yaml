title: A 429 is tried again no sooner than the server says
rules: [HTTP-2]
config: { source: file, path: "{url}/in.jsonl" }
http:
  - { status: 429, headers: { Retry-After: "1" } }
  - { not_within_secs: 1 }

existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
