title: A flush that fails stores no bookmark
rules: [PIPE-5]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: ["a\n", { repeat: 1000, text: "{n}\n" }]
steps:
  - { open: {}, file_limit: 2000, must_refuse: true }
  - run
  - close
  - open: {}
  - run
  - close
expect:
  out.csv: ["a\n", { repeat: 1000, text: "{n}\n" }]
