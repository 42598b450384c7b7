title: An edit far from both ends is refused
rules: [OFFSET-3]
config: { source: csv, offsets: true }
existing:
  in.csv: [ "a\n", { repeat: 3000, text: "row {n}\n" }, "old\n", { repeat: 3000, text: "row {n}\n" } ]
steps:
  - read_json: [{ repeat: 3000, text: '{"a":"row {n}"}' }, '{"a":"old"}', { repeat: 3000, text: '{"a":"row {n}"}' }]
  - close
  - put: { in.csv: [ "a\n", { repeat: 3000, text: "row {n}\n" }, "new\n", { repeat: 3000, text: "row {n}\n" } ] }
  - { open: {}, must_refuse: { mentions: ["in.csv", "on_rewrite"] } }
  - read
  - close
