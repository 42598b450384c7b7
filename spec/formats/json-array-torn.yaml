title: An array that never closes is refused
rules: [FORMAT-8]
config: { source: file, path: "in.json" }
must_refuse: { mentions: ["in.json"] }
existing:
  in.json: "[{\"a\":1},{\"a\":2}"
steps:
  - read
  - close
