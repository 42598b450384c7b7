title: A redirect within the origin keeps the headers
rules: [HTTP-4]
config: { source: file, path: "{url}/old.jsonl", headers: { X-Api-Key: s3cret } }
http:
  - { status: 302, headers: { Location: /in.jsonl } }
  - { needs: [s3cret] }

existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
