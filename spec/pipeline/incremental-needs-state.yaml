title: An incremental source with nowhere to keep its bookmark is refused
rules: [PIPE-6]
config:
  pipeline:
    source: { type: file, config: { path: "{folder}/in.csv", incremental: { by: mtime } } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
must_refuse: { mentions: ["state"] }
existing:
  in.csv: "a\n1\n2\n"
  out.csv: "a\n0\n"
steps:
  - run
  - close
