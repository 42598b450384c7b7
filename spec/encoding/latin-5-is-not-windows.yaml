title: ISO-8859-9 has no euro sign
rules: [ENC-2, BATCH-5]
config: { encoding: iso-8859-9 }
steps:
  - write: [{ id: 1, note: a }]
  - write: [{ id: 2, note: b }, { id: 3, note: €5 }]
    error: { mentions: [note] }
  - write: [{ id: 4, note: d }]
  - close
expect:
  out.csv: "id,note\n1,a\n4,d\n"
