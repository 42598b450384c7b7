title: Bookmarks do not end a rolling part early
rules: [PIPE-5, ROLL-1]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv", checkpoint_records: 2 } }
    sink: { type: csv, config: { path: "{folder}/out", mode: rolling, max_records_per_file: 3 } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "a\n1\n2\n3\n4\n5\n6\n7\n"
steps:
  - run
  - close
expect:
  "out/*": { parts: ["a\n1\n2\n3\n", "a\n4\n5\n6\n", "a\n7\n"] }
