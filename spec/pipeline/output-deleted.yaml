title: An output that was deleted is not continued in part
rules: [PIPE-9]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: csv, config: { path: "{folder}/out.csv", mode: overwrite } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "a\n1\n"
steps:
  - run
  - close
  - put: { in.csv: "a\n1\n2\n", out.csv: null }
  - { open: {}, may_refuse: { mentions: [out.csv] } }
  - run
  - close
expect:
  out.csv: { one_of: [null, "a\n1\n2\n"] }
