title: A file that an appending run creates gets one header, however often it is flushed
rules: [FLUSH-2, APPEND-2]
config: { append: true }
steps:
  - write: [{ id: 1 }]
  - flush
  - write: [{ id: 2 }]
  - flush
  - write: [{ id: 3 }]
  - close
expect:
  out.csv: "id\n1\n2\n3\n"
