title: A variable that is not set is not taken for empty text
rules: [PIPE-6]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: csv, config: { path: "{folder}/out${env:SINKSPEC_NEVER_SET}.csv" } }
must_refuse: { mentions: ["SINKSPEC_NEVER_SET"] }
existing:
  in.csv: "a\n1\n2\n"
  out.csv: "a\n0\n"
steps:
  - run
  - close
