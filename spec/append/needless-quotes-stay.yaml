title: Names in needless quotes are matched, and the old rows keep their quotes
rules: [APPEND-3, APPEND-1]
config: { append: true }
existing:
  out.csv: "\"name\",\"id\"\n\"a\",\"1\"\n"
steps:
  - write: [{ id: 2, name: b }]
  - close
expect:
  out.csv: "\"name\",\"id\"\n\"a\",\"1\"\nb,2\n"
