title: A resumed run keeps the rows of the run before it, with new rows or none
rules: [PIPE-4]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "a\n1\n2\n"
  out.csv: "a\n0\n"
steps:
  - run
  - close
  - open: {}
  - run
  - close
  - put: { in.csv: "a\n1\n2\n3\n" }
  - open: {}
  - run
  - close
expect:
  out.csv: "a\n1\n2\n3\n"
