title: The headers are sent
rules: [HTTP-1]
config: { source: file, path: "{url}/in.jsonl", headers: { Authorization: Bearer abc, X-Team: "7" } }
http:
  - { needs: ["authorization: Bearer abc", "x-team: 7"] }

existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
