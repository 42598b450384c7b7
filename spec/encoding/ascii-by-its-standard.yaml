title: ASCII under the name of its standard has no accents
rules: [ENC-2, BATCH-5]
config: { encoding: ANSI_X3.4-1968 }
steps:
  - write: [{ id: 1, note: a }]
  - write: [{ id: 2, note: b }, { id: 3, note: é }]
    error: { mentions: [note] }
  - write: [{ id: 4, note: d }]
  - close
expect:
  out.csv: "id,note\n1,a\n4,d\n"
