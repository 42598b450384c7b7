title: A power cut in a pipeline's later run neither loses nor repeats a record
rules: [POWER-3, PIPE-5]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "id,t\n1,row-1\n"
steps:
  - run
  - close
  - put: { in.csv: "id,t\n1,row-1\n2,row-2\n3,row-3\n" }
  - { open: {}, power_cut: ext4 }
  - run
  - close
  - open: {}
  - run
  - close
expect:
  out.csv: "id,t\n1,row-1\n2,row-2\n3,row-3\n"
