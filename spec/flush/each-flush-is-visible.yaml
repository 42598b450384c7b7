title: The first, second and third flush each put every accepted row in the file
rules: [FLUSH-1, FLUSH-2]
steps:
  - write: [{ id: 1 }]
  - flush
  - check: { out.csv: "id\n1\n" }
  - write: [{ id: 2 }]
  - write: [{ id: 3 }]
  - flush
  - check: { out.csv: "id\n1\n2\n3\n" }
  - write: [{ id: 4 }]
  - flush
  - check: { out.csv: "id\n1\n2\n3\n4\n" }
  - close
expect:
  out.csv: "id\n1\n2\n3\n4\n"
