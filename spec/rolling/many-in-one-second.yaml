title: More than ten parts in one second keep their order
rules: [ROLL-5]
config: { path: out, rolling: { max_records_per_file: 1 } }
steps:
  - write: [{ id: 1 }, { id: 2 }, { id: 3 }, { id: 4 }, { id: 5 }, { id: 6 }, { id: 7 }, { id: 8 }, { id: 9 }, { id: 10 }, { id: 11 }, { id: 12 }]
  - close
expect:
  "out/*": { parts: ["id\n1\n", "id\n2\n", "id\n3\n", "id\n4\n", "id\n5\n", "id\n6\n", "id\n7\n", "id\n8\n", "id\n9\n", "id\n10\n", "id\n11\n", "id\n12\n"] }
