title: An object around an array of records is refused until `json.pointer` says what it is
rules: [FORMAT-9]
config: { source: file, path: "in.json" }
must_refuse: { mentions: ["in.json", "json.pointer", "/body/a~1b"] }
existing:
  in.json: "{\"page\":1,\"body\":{\"a/b\":[{\"a\":1},{\"a\":2}]}}"
steps:
  - try_read
  - close
  - open: { json: { pointer: /body/a~1b } }
  - read: [{ a: 1 }, { a: 2 }]
  - close
  - open: { json: { pointer: "" } }
  - read: [{ page: 1, body: { a/b: [{ a: 1 }, { a: 2 }] } }]
  - close
  - open: { json: { pointer: /rows } }
    must_refuse: { mentions: ["in.json", "rows"] }
  - try_read
  - close
