title: Rows are not flushed into a file that has been moved away
rules: [FAULT-9]
steps:
  - write: [{ id: 1, t: row-1 }]
  - flush
  - move: { out.csv: rotated.csv }
  - write: [{ id: 2, t: row-2 }]
  - flush
  - close
expect:
  out.csv:
    # A sink that opens the path anew may know that the file is new, or not, or may write every row again.
    one_of: ["id,t\n2,row-2\n", "2,row-2\n", "id,t\n1,row-1\n2,row-2\n"]
may_fail: true
