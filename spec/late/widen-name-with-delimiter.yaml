title: A late name is quoted for the configured delimiter
rules: [LATE-4, QUOTE-1, DELIM-1]
config: { delimiter: 59, on_unknown_field: widen }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2, "a;b": 3 }]
  - close
expect:
  out.csv: "id;\"a;b\"\n1;\n2;3\n"
