title: An array of records on a line is not one record
rules: [FORMAT-9]
config: { source: file, path: "in.jsonl" }
must_refuse: { mentions: ["in.jsonl", "line 2", "array"] }
existing:
  in.jsonl: "{\"a\":0}\n[{\"a\":1},{\"a\":2}]\n"
steps:
  - read
  - close
