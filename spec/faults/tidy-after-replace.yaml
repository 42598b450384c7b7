title: A replace leaves no other file
rules: [PATH-4]
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write: [{ id: 2, t: a }]
  - close
expect:
  out.csv: "id,t\n2,a\n"
no_other_files: true
