title: UTF-16 gets one byte order mark, across flushes and runs
rules: [ENC-1]
config: { encoding: utf-16le, append: true }
steps:
  - write: [{ a: é }]
  - flush
  - write: [{ a: "😀" }]
  - close
  - open: {}
  - write: [{ a: z }]
  - close
expect:
  out.csv: { hex: "fffe 6100 0a00  e900 0a00  3dd800de 0a00  7a00 0a00" }
