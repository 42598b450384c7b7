title: After an abort with a large batch unflushed, the next run can add to the zstd file
rules: [FAULT-2, PATH-4]
needs: [crash_recovery]
config: { path: out.csv.zst, append: true }
steps:
  - write: [{ id: 1, t: flushed }]
  - flush
  - write_json: { repeat: 9000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - abort
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv.zst: { acknowledged: true }
no_other_files: true
