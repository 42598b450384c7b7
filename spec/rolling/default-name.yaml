title: By default a part is named by its topic and the time
rules: [ROLL-4]
config: { path: out, rolling: { topic: orders } }
steps:
  - write: [{ id: 1 }]
  - close
expect:
  "out/orders-2[0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9][0-9].csv": { parts: ["id\n1\n"] }
