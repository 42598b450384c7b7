title: A bookmark does not make a replaced output safe for an input that is moved away
rules: [PIPE-7]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv", move_after_read: true, processed_directory: "{folder}/done" } }
    sink: { type: csv, config: { path: "{folder}/out.csv", mode: overwrite } }
    state: { type: file, config: { path: "{folder}/state" } }
must_refuse: { mentions: [move_after_read] }
existing:
  in.csv: "a\n1\n"
  out.csv: "a\n0\n"
steps:
  - run
  - close
