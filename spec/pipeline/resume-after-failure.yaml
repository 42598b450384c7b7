title: After a failed run, the next one sends each row once
rules: [PIPE-5, PIPE-4]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv", checkpoint_records: 2, batch_size: 1 } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "a\n1\n2\n3\nx,y\n"
steps:
  - { do: run, error: { mentions: [line 5] } }
  - close
  - put: { in.csv: "a\n1\n2\n3\n4\n" }
  - open: {}
  - run
  - close
expect:
  out.csv: "a\n1\n2\n3\n4\n"
