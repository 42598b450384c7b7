title: NULs at the end are named as the cause, and not as a short row
rules: [SAVED-7]
config: { source: csv }
needs: [dialect_detection]
must_refuse: { mentions: ["in.csv", "NUL"] }
existing:
  in.csv: ["a,b\n1,x\n", { repeat: 64, text: "\0" }]
steps:
  - try_read
  - close
