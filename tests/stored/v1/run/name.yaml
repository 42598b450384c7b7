version: 1
name: name
pipeline:
  source: { type: file, config: { path: in, incremental: { by: name } } }
  sink: { type: jsonl, config: { path: "-" } }
  state: { type: file, config: { path: state } }
