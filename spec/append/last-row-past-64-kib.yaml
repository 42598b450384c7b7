title: A last row longer than 64 KiB, of many quoted lines and with no line ending, is whole
rules: [APPEND-5, ROW-3]
config: { append: true }
existing:
  out.csv: ["x,y\nq,\"", { repeat: 30000, text: "é,,\n" }, "\""]
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: ["x,y\nq,\"", { repeat: 30000, text: "é,,\n" }, "\"\nr,2\n"]
