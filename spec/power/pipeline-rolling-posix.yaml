title: A power cut in a pipeline into parts neither loses nor repeats a record, under POSIX
rules: [POWER-4, PIPE-10]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: csv, config: { path: "{folder}/out", mode: rolling, max_records_per_file: 2 } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "id\n1\n2\n3\n"
steps:
  - { open: {}, power_cut: posix }
  - run
  - close
  - open: {}
  - run
  - close
expect:
  "out/*": { parts: ["id\n1\n2\n", "id\n3\n"] }
