title: A first run stores no bookmark that would cost the old output
rules: [PIPE-3]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv", checkpoint_records: 10 } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
    state: { type: file, config: { path: "{folder}/state" } }
must_refuse: true
existing:
  in.csv: ["a\n", { repeat: 2500, text: "{n}\n" }, "x,y\n"]
  out.csv: "old\n1\n"
steps:
  - run
  - close
