title: A flush that cannot write its rows fails
rules: [FAULT-1]
steps:
  - { open: {}, file_limit: 16 }
  - write_json: ['{"t":"', { repeat: 200, text: x }, '"}']
  - flush
  - close
expect:
  out.csv: { acknowledged: true }
