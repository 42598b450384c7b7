title: CSV rows become JSON Lines
rules: [PIPE-1]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: jsonl, config: { path: "{folder}/out.jsonl" } }
existing:
  in.csv: "a;b\n007;\"x\ny\"\n"
steps:
  - run
  - close
expect:
  out.jsonl: "{\"a\":\"007\",\"b\":\"x\\ny\"}\n"
