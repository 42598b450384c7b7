title: Nothing is appended to a torn line
rules: [PIPE-3]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: jsonl, config: { path: "{folder}/out.jsonl", append: true } }
must_refuse: { mentions: ["out.jsonl"] }
existing:
  in.csv: "a\n1\n2\n"
  out.jsonl: "{\"a\":"
steps:
  - run
  - close
