title: One cell whose zstd form outgrows an encoder's output buffer is written in full
rules: [COMP-2, ROW-3]
config: { path: out.csv.zst }
steps:
  - write_json: ['{"t":"', { repeat: 250000, text: "{n}-" }, '"}{"t":"end"}']
  - close
expect:
  out.csv.zst: { zstd: [["t\n", { repeat: 250000, text: "{n}-" }, "\nend\n"]] }
