version: 1
name: fixture
pipeline:
  source: { type: csv, config: { path: in.csv, checkpoint_records: 1 } }
  sink: { type: csv, config: { path: out.csv } }
  state: { type: file, config: { path: state } }
