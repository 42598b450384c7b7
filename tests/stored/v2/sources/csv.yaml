version: 1
name: csv
pipeline:
  source: { type: csv, config: { path: in/a.csv } }
  sink: { type: jsonl, config: { path: csv.jsonl, append: true } }
  state: { type: file, config: { path: state } }
