title: A .gz in the middle of the name does not compress
rules: [COMP-1]
config: { path: out.gz.csv }
steps:
  - write: [{ id: 1, name: a }, { id: 2, name: b }]
  - close
expect:
  out.gz.csv: "id,name\n1,a\n2,b\n"
