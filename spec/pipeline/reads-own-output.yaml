title: A folder that holds the output is not read into it
rules: [PIPE-6]
config:
  pipeline:
    source: { type: file, config: { path: "{folder}/data" } }
    sink: { type: csv, config: { path: "{folder}/data/all.csv", append: true } }
must_refuse: { mentions: ["all.csv"] }
existing:
  data/1.csv: "a\n1\n"
  data/all.csv: "a\n1\n"
steps:
  - run
  - close
