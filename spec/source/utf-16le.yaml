title: Excel's Unicode text is read by its mark
rules: [SAVED-2, SAVED-1]
config: { source: csv }
needs: [encoding, dialect_detection]
existing:
  in.csv: { hex: "fffe6100090062000d000a00e90009003dd800de0d000a00" }
steps:
  - read: [{ a: é, b: "😀" }]
  - close
