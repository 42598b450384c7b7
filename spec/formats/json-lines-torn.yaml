title: A torn line is refused with its number
rules: [FORMAT-8]
config: { source: file, path: "in.jsonl" }
must_refuse: { mentions: ["in.jsonl", "line 3"] }
existing:
  in.jsonl: "{\"a\":1}\n\n{\"a\":"
steps:
  - read
  - close
