title: Many batches and a small batch_size still make one gzip member
rules: [COMP-3, CONFIG-1]
config: { path: out.csv.gz, batch_size: 2 }
steps:
  - repeat: 40
    steps:
      - write_json: '{"id":"a{n}"}{"id":"b{n}"}{"id":"c{n}"}'
  - close
expect:
  out.csv.gz: { gzip: [["id\n", { repeat: 40, text: "a{n}\nb{n}\nc{n}\n" }]] }
