title: A source that fails after some pages leaves the old output
rules: [PIPE-3]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
must_refuse: { mentions: ["in.csv", "2502"] }
existing:
  in.csv: ["a\n", { repeat: 2500, text: "{n}\n" }, "x,y\n"]
  out.csv: "old\n1\n"
steps:
  - run
  - close
