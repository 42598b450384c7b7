title: A quote left open 100 KiB before the end is found, though the last lines look like rows
rules: [APPEND-6]
config: { append: true }
must_refuse: true
existing:
  out.csv: ["x,y\n", { repeat: 9000, text: "before,{n}\n" }, "q,\"open\n", { repeat: 9000, text: "inside,{n}\n" }]
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: { unchanged: true }
