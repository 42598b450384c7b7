title: Files that are deleted after reading add up in an appended output
rules: [PIPE-7, CLEAR-4]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv", delete_after_read: true, poll_interval_ms: 0 } }
    sink: { type: csv, config: { path: "{folder}/out.csv", append: true } }
no_other_files: true
existing:
  in.csv: "a\n1\n"
  out.csv: "a\n0\n"
steps:
  - run
  - close
  - put: { in.csv: "a\n1\n2\n" }
  - open: {}
  - run
  - close
expect:
  in.csv: null
  out.csv: "a\n0\n1\n1\n2\n"
