title: A close that has room for a gzip header but not for the rest fails
rules: [FAULT-1, COMP-2]
config: { path: out.csv.gz }
steps:
  - { open: {}, file_limit: 16 }
  - write_json: ['{"t":"', { repeat: 200, text: x }, '"}']
  - close
expect:
  out.csv.gz: { acknowledged: true }
