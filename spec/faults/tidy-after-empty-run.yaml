title: A run with no record leaves no other file
rules: [PATH-4, REPLACE-2]
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write: []
  - close
expect:
  out.csv: ""
no_other_files: true
