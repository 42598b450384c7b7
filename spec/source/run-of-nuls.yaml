title: A run of NULs, as a crash leaves, is refused
rules: [SAVED-7]
config: { source: csv }
needs: [dialect_detection]
must_refuse: { mentions: ["in.csv", "line 3", "NUL"] }
existing:
  in.csv: ["a,b\n1,x\n2,", { repeat: 64, text: "\0" }, "y\n"]
steps:
  - try_read
  - close
