title: A file that could not be appended to is replaced without complaint
rules: [REPLACE-1]
existing:
  out.csv: ["a;a\n\"open", { hex: "ff 00" }]
steps:
  - write: [{ id: 1 }]
  - close
expect:
  out.csv: "id\n1\n"
