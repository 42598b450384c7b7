title: An appended output may be taken away between runs
rules: [PIPE-5]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: csv, config: { path: "{folder}/out.csv", mode: append } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "a\n1\n"
steps:
  - run
  - close
  - put: { in.csv: "a\n1\n2\n", out.csv: null }
  - open: {}
  - run
  - close
expect:
  out.csv: "a\n2\n"
