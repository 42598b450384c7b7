title: A power cut in a pipeline into JSON Lines neither loses nor repeats a record, under POSIX
rules: [POWER-4, PIPE-5]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: jsonl, config: { path: "{folder}/out.jsonl" } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "id,t\n1,row-1\n"
steps:
  - run
  - close
  - put: { in.csv: "id,t\n1,row-1\n2,row-2\n3,row-3\n" }
  - { open: {}, power_cut: posix }
  - run
  - close
  - open: {}
  - run
  - close
expect:
  out.jsonl: "{\"id\":\"1\",\"t\":\"row-1\"}\n{\"id\":\"2\",\"t\":\"row-2\"}\n{\"id\":\"3\",\"t\":\"row-3\"}\n"
