title: A connection error shows no secret either
rules: [HTTP-4]
config: { source: file, path: "me:passw0rd@{url}/in.jsonl?sig=t0ken", http_retries: 0, headers: { X-Api-Key: s3cret } }
http:
  - { then: drop }
must_refuse: { mentions: ["in.jsonl"], hides: ["s3cret", "passw0rd", "t0ken"] }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read
  - close
