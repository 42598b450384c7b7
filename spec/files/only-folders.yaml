title: A folder of only folders is an error that names `recursive`
rules: [LIST-7]
config: { source: file, path: "in" }
must_refuse: { mentions: ["recursive"] }
existing:
  in/sub/a.jsonl: "{\"a\":1}\n"
steps:
  - read
  - close
