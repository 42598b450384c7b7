version: 1
name: mtime
pipeline:
  source: { type: file, config: { path: in, incremental: { by: mtime } } }
  sink: { type: jsonl, config: { path: "-" } }
  state: { type: file, config: { path: state } }
