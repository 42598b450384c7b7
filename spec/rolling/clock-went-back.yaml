title: New parts sort after one from the future
rules: [ROLL-5]
config: { path: out, rolling: { topic: t } }
existing:
  out/t-29990101000000.csv: "id\n0\n"
steps:
  - write: [{ id: 1 }]
  - close
expect:
  "out/*": { parts: ["id\n0\n", "id\n1\n"] }
