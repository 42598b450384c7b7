version: 1
name: fixture
pipeline:
  source: { type: csv, config: { path: in.csv } }
  sink: { type: jsonl, config: { path: "-" } }
  state: { type: file, config: { path: state } }
