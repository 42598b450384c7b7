title: A refused file stays untouched when the caller writes again and closes
rules: [APPEND-6]
config: { append: true }
existing:
  out.csv: "x,y\nq,\"ab"
steps:
  # A limit that is never reached lets any call fail while the steps go on.
  - { open: {}, file_limit: 1000000, at_limit: continue }
  - write: [{ x: r, y: 2 }]
  - write: [{ x: s, y: 3 }]
  - flush
  - close
expect:
  out.csv: { unchanged: true }
