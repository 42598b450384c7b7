title: An append that is aborted after a flush leaves no other file
rules: [PATH-4]
config: { append: true }
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write: [{ id: 2, t: a }]
  - flush
  - abort
expect:
  out.csv: "id,t\n1,old\n2,a\n"
no_other_files: true
