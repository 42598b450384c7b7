title: After copy-and-truncate, a row of data is not the header
rules: [OFFSET-6]
config: { source: csv, offsets: true }
existing:
  in.csv: "a,b\nann,rome\n"
steps:
  - read: [{ a: "ann", b: "rome" }]
  - close
  - put: { in.csv.1: "a,b\nann,rome\n", in.csv: "bo,oslo\n" }
  - open: {}
  - read: [{ a: "bo", b: "oslo" }]
  - close
  - put: { in.csv: "bo,oslo\ncy,bern\n" }
  - open: {}
  - read: [{ a: "cy", b: "bern" }]
  - close
