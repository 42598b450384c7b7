title: A repeated key is refused, since one value would be lost
rules: [FORMAT-6]
config: { source: file, path: "in.jsonl" }
must_refuse: { mentions: ["in.jsonl", "line 2"] }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2,\"a\":3}\n"
steps:
  - read
  - close
