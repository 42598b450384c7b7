title: A power cut in a pipeline's first run neither loses nor repeats a record, under POSIX
rules: [POWER-4]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "id,t\n1,row-1\n"
steps:
  - { open: {}, power_cut: posix }
  - run
  - close
  - open: {}
  - run
  - close
expect:
  out.csv: "id,t\n1,row-1\n"
