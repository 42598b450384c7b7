title: The none setting writes plain text to a .gz path
rules: [COMP-1]
config: { path: out.csv.gz, compression: none }
steps:
  - write: [{ id: 1, name: a }, { id: 2, name: b }]
  - close
expect:
  out.csv.gz: "id,name\n1,a\n2,b\n"
