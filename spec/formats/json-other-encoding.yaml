title: JSON in another encoding is told as such
rules: [SAVED-9]
config: { source: file, path: "in" }
must_refuse: { mentions: ["1.json", "line 2", "UTF-8"] }
existing:
  in/1.json: ['[{"a":1},', "\n", '{"a":"caf', { hex: e9 }, '"}]']
  in/2.jsonl: ['{"a":"caf', { hex: e9 }, '"}']
  in/3.json:
    hex: |
      5b0031005d00
steps:
  - read
  - close
  - open: { path: in/2.jsonl }
    must_refuse: { mentions: ["2.jsonl", "UTF-8"] }
  - try_read
  - close
  - open: { path: in/3.json }
    must_refuse: { mentions: ["3.json", "UTF-16"] }
  - try_read
  - close
