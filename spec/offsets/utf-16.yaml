title: A bookmark holds in UTF-16
rules: [OFFSET-1]
config: { source: csv, offsets: true, checkpoint_records: 1 }
needs: [encoding]
existing:
  in.csv: { hex: "fffe61000a00e9003dd800de0a0032000a00" }
steps:
  - read_some: [{ a: "é😀" }]
  - abort
  - open: {}
  - read: [{ a: "2" }]
  - close
