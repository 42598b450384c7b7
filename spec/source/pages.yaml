title: Pages hold `batch_size` records
rules: [READ-9]
config: { source: csv, batch_size: 2 }
existing:
  in.csv: ["a\n", { repeat: 5, text: "{n}\n" }]
steps:
  - { read_json: { repeat: 5, text: '{"a":"{n}"}' }, pages: [2, 2, 1] }
  - close
