title: A pipeline's next run neither loses nor repeats a record, whichever call failed
rules: [FAULT-8, PIPE-5]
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
  - { open: {}, fail_each: [write, sync, rename, remove] }
  - run
  - close
  - open: {}
  - run
  - close
expect:
  out.csv: "id,t\n1,row-1\n2,row-2\n3,row-3\n"
