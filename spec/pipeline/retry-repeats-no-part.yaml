title: Retries after a bad row repeat no rolling part
rules: [PIPE-10, PIPE-5]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv", batch_size: 1 } }
    sink: { type: csv, config: { path: "{folder}/out", mode: rolling, max_records_per_file: 2 } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "a\n1\n2\n3\n4\n5\nx,y\n"
steps:
  - { do: run, error: { mentions: [line 7] } }
  - close
  - open: {}
  - { do: run, error: { mentions: [line 7] } }
  - close
  - put: { in.csv: "a\n1\n2\n3\n4\n5\n6\n" }
  - open: {}
  - run
  - close
expect:
  "out/*": { parts: ["a\n1\n2\n", "a\n3\n4\n", "a\n5\n6\n"] }
