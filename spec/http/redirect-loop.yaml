title: Redirects without end fail the run
rules: [HTTP-4]
config: { source: file, path: "{url}/in.jsonl" }
http:
  - { status: 302, headers: { Location: /in.jsonl } }
must_refuse: { mentions: ["in.jsonl"] }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read
  - close
