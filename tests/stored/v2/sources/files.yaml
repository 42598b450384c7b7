version: 1
name: files
pipeline:
  source: { type: file, config: { path: in, incremental: { by: mtime } } }
  sink: { type: jsonl, config: { path: files.jsonl, append: true } }
  state: { type: file, config: { path: state } }
