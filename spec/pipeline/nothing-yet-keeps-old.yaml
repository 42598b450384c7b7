title: A run that has no whole row yet keeps the old output, and the next one replaces it
rules: [PIPE-11]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "a\n"
  out.csv: "a\n0\n"
steps:
  - run
  - close
  - check: { out.csv: "a\n0\n" }
  - put: { in.csv: "a\n1\n" }
  - open: {}
  - run
  - close
expect:
  out.csv: "a\n1\n"
