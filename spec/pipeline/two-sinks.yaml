title: Two sinks with one source and one state folder each get every row
rules: [PIPE-8]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: csv, config: { path: "{folder}/out.csv" } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in.csv: "a\n1\n2\n"
steps:
  - run
  - close
  - open:
      pipeline:
        source: { type: csv, config: { path: "{folder}/in.csv" } }
        sink: { type: jsonl, config: { path: "{folder}/out.jsonl" } }
        state: { type: file, config: { path: "{folder}/state" } }
  - run
  - close
expect:
  out.csv: "a\n1\n2\n"
  out.jsonl: { json_lines: [{ a: "1" }, { a: "2" }] }
