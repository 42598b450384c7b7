title: An input is not deleted into an output that the next run replaces
rules: [PIPE-7]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv", delete_after_read: true } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
must_refuse: { mentions: [delete_after_read] }
existing:
  in.csv: "a\n1\n"
  out.csv: "a\n0\n"
steps:
  - run
  - close
