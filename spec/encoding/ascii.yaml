title: ASCII has no accents, in nested values either
rules: [ENC-2, BATCH-5]
config: { encoding: us-ascii }
steps:
  - write: [{ id: 1, note: a }]
  - write: [{ id: 2, note: b }, { id: 3, note: [é] }]
    error: { mentions: [note] }
  - write: [{ id: 4, note: d }]
  - close
expect:
  out.csv: "id,note\n1,a\n4,d\n"
