title: No number is rounded between a file and CSV
rules: [PIPE-1]
config:
  pipeline:
    source: { type: file, config: { path: "{folder}/in.jsonl" } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
existing:
  in.jsonl: "{\"a\":123456789012345678901234567890,\"b\":[0.12345678901234567890123],\"c\":12.50}\n"
steps:
  - run
  - close
expect:
  out.csv: "a,b,c\n123456789012345678901234567890,[0.12345678901234567890123],12.50\n"
