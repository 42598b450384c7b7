title: A 404 is final
rules: [HTTP-2]
config: { source: file, path: "{url}/in.jsonl" }
http:
  - { status: 404 }
  - {}
must_refuse: { mentions: ["in.jsonl", "404"] }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - try_read
  - close
