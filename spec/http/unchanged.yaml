title: By mtime, a URL with the same Last-Modified is not read again
rules: [HTTP-1, LIST-5]
config: { source: file, path: "{url}/in.jsonl", incremental: { by: mtime } }
http:
  - { headers: { Last-Modified: "Mon, 01 Jan 2024 00:00:00 GMT" } }

existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
  - open: {}
  - read: []
  - close
