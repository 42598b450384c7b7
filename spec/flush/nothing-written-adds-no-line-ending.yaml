title: A flush with nothing new does not end the last row of the existing file
rules: [FLUSH-3, BATCH-2]
config: { append: true }
existing:
  out.csv: "id\n1"
steps:
  - write: []
  - flush
  - abort
expect:
  out.csv: { unchanged: true }
