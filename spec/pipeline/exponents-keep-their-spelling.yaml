title: An exponent is written as the input spelled it
rules: [PIPE-12]
config:
  pipeline:
    source: { type: file, config: { path: "{folder}/in.jsonl" } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
existing:
  in.jsonl: "{\"a\":1E5,\"b\":1e400,\"c\":[2E-1]}\n"
steps:
  - run
  - close
expect:
  out.csv: "a,b,c\n1E5,1e400,[2E-1]\n"
