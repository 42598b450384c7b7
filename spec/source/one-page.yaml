title: A `batch_size` of 0 is one page
rules: [READ-9]
config: { source: csv, batch_size: 0 }
existing:
  in.csv: ["a\n", { repeat: 1500, text: "{n}\n" }]
steps:
  - { read_json: { repeat: 1500, text: '{"a":"{n}"}' }, pages: [1500] }
  - close
