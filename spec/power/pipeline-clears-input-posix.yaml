title: An input that is deleted after reading is in the output once after a power cut, under POSIX
rules: [POWER-4, PIPE-7]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv", delete_after_read: true, poll_interval_ms: 0 } }
    sink: { type: csv, config: { path: "{folder}/out.csv", append: true } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "id\n1\n2\n"
  out.csv: "id\n0\n"
steps:
  - { open: {}, power_cut: posix }
  - run
  - close
  - open: {}
  - run
  - close
expect:
  in.csv: null
  out.csv: "id\n0\n1\n2\n"
