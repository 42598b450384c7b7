title: A record that repeats a key fails the run, and the error names its file
rules: [PIPE-12, PIPE-3]
config:
  pipeline:
    source: { type: file, config: { path: "{folder}/in.jsonl" } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
must_refuse: { mentions: [in.jsonl, line 2] }
existing:
  in.jsonl: "{\"id\":1}\n{\"id\":2,\"id\":3}\n"
  out.csv: "id\n0\n"
steps:
  - run
  - close
expect:
  out.csv: "id\n0\n"
