title: A successful run with no record leaves no old rows
rules: [PIPE-1]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: jsonl, config: { path: "{folder}/out.jsonl" } }
existing:
  in.csv: "a\n"
  out.jsonl: "{}\n"
steps:
  - run
  - close
expect:
  out.jsonl: ""
