title: A late name is quoted as needed in a header that is not yet written
rules: [LATE-4, QUOTE-1, QUOTE-2]
config: { on_unknown_field: widen }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2, "a,b": 3 }]
  - close
expect:
  out.csv: "id,\"a,b\"\n1,\n2,3\n"
