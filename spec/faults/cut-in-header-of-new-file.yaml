title: A crash while the header of a new file is written leaves a path that the next run can use
rules: [FAULT-2, APPEND-2]
needs: [crash_recovery]
config: { append: true }
steps:
  - { open: {}, file_limit: 400, at_limit: kill }
  - write_json: ['{"', { repeat: 600, text: k }, '":"torn"}']
  - close
  - open: {}
  - write_json: ['{"', { repeat: 600, text: k }, '":"next-run"}']
  - close
expect:
  out.csv: [{ repeat: 600, text: k }, "\nnext-run\n"]
