title: Two runs in one folder take no name from each other
rules: [ROLL-5]
config: { path: out, rolling: { topic: t } }
steps:
  - write: [{ id: 1 }]
  - { open: {}, writer: 2 }
  - { write: [{ id: 2 }], writer: 2 }
  - { do: close, writer: 2 }
  - close
expect:
  "out/*": { parts: ["id\n1\n", "id\n2\n"] }
