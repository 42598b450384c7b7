title: JSON Lines may be larger than the limit, and one line may not
rules: [LIMIT-1]
config: { source: file, path: "in.jsonl", max_object_bytes: 10 }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n{\"a\":3}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }, { a: 3 }]
  - close
  - put: { in.jsonl: "{\"a\":1}\n{\"a\":1234567}\n" }
  - { open: {}, must_refuse: { mentions: [in.jsonl, max_object_bytes] } }
  - try_read
  - close
