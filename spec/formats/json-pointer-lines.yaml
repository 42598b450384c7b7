title: In JSON Lines, `json.pointer` leads into each line
rules: [FORMAT-9]
config: { source: file, path: "in.jsonl", json: { pointer: /1 } }
existing:
  in.jsonl: "[{\"page\":1},[{\"a\":1}]]\n[{\"page\":2},[{\"a\":2}]]\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
