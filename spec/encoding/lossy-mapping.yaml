title: A yen sign would read back from Shift JIS as a backslash
rules: [ENC-2, BATCH-5]
config: { encoding: shift_jis }
steps:
  - write: [{ id: 1, note: a }]
  - write: [{ id: 2, note: b }, { id: 3, note: ¥5 }]
    error: { mentions: [note] }
  - write: [{ id: 4, note: d }]
  - close
expect:
  out.csv: "id,note\n1,a\n4,d\n"
