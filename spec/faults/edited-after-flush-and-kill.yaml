title: A row that someone adds after a flush and a kill is kept, though it has no line ending
rules: [FAULT-4, APPEND-1]
needs: [crash_recovery]
config: { append: true }
steps:
  - write: [{ id: 1, t: flushed }]
  - flush
  - kill
  - put: { out.csv: "id,t\n1,flushed\n2,added" }
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: "id,t\n1,flushed\n2,added\n300,next-run\n"
