title: A refusal shows no secret of the URL or the headers
rules: [HTTP-4]
config: { source: file, path: "me:passw0rd@{url}/in.jsonl?sig=t0ken", http_retries: 0, headers: { X-Api-Key: s3cret } }
http:
  - { status: 403 }
must_refuse: { mentions: ["in.jsonl"], hides: ["s3cret", "passw0rd", "t0ken"] }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read
  - close
