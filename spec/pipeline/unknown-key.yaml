title: A mistyped key is refused
rules: [PIPE-6]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: csv, config: { path: "{folder}/out.csv", apend: true } }
must_refuse: { mentions: ["apend"] }
existing:
  in.csv: "a\n1\n2\n"
  out.csv: "a\n0\n"
steps:
  - run
  - close
