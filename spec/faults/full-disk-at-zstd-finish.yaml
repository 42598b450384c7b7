title: A close that has room for a zstd header but not for the rest fails
rules: [FAULT-1, COMP-2]
config: { path: out.csv.zst }
steps:
  - { open: {}, file_limit: 10 }
  - write_json: ['{"t":"', { repeat: 200, text: x }, '"}']
  - close
expect:
  out.csv.zst: { acknowledged: true }
