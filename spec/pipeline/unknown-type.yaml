title: An unknown source is refused with those that there are
rules: [PIPE-6]
config:
  pipeline:
    source: { type: sqlite, config: { query: SELECT 1 } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
must_refuse: { mentions: ["sqlite", "csv", "file"] }
existing:
  in.csv: "a\n1\n2\n"
  out.csv: "a\n0\n"
steps:
  - run
  - close
