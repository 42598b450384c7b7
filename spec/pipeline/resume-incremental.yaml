title: New files add to the JSON Lines of earlier ones
rules: [PIPE-4, LIST-5]
config:
  pipeline:
    source: { type: file, config: { path: "{folder}/in", incremental: { by: name } } }
    sink: { type: jsonl, config: { path: "{folder}/out.jsonl" } }
    state: { type: file, config: { path: "{folder}/state" } }
existing:
  in/1.csv: "a\n1\n"
steps:
  - run
  - close
  - put: { in/2.csv: "a\n2\n" }
  - open: {}
  - run
  - close
expect:
  out.jsonl: { json_lines: [{ a: "1" }, { a: "2" }] }
