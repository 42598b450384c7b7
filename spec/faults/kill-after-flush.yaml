title: Rows of the first and second flush outlive a kill
rules: [FLUSH-1, REPLACE-1]
existing:
  out.csv: "id,t\n9,old\n"
steps:
  - write: [{ id: 1, t: a }]
  - flush
  - write: [{ id: 2, t: b }]
  - flush
  - kill
expect:
  out.csv: "id,t\n1,a\n2,b\n"
