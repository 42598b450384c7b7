title: An input is not deleted when the sink refuses its rows
rules: [PIPE-3, CLEAR-2]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv", delete_after_read: true, poll_interval_ms: 0 } }
    sink: { type: csv, config: { path: "{folder}/out.csv", append: true, encoding: ascii } }
must_refuse: true
existing:
  in.csv: "a\né\n"
  out.csv: "a\n0\n"
steps:
  - run
  - close
