title: A flush after a refused batch writes the rows that were accepted before it
rules: [FLUSH-1, BATCH-5]
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2 }, text]
    error: true
  - flush
  - abort
expect:
  out.csv: "id\n1\n"
