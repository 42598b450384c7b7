title: JSON Lines are appended after a last line with no ending
rules: [PIPE-1]
config:
  pipeline:
    source: { type: csv, config: { path: "{folder}/in.csv" } }
    sink: { type: jsonl, config: { path: "{folder}/out.jsonl", append: true } }
existing:
  in.csv: "a\n1\n2\n"
  out.jsonl: "{}"
steps:
  - run
  - close
expect:
  out.jsonl: { json_lines: [{}, { a: "1" }, { a: "2" }] }
