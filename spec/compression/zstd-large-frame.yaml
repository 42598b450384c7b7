title: More than a megabyte of rows in one flush is one zstd frame
rules: [COMP-3, COMP-2, ROW-3]
config: { path: out.csv.zst }
steps:
  - write_json: { repeat: 20000, text: '{"id":{n},"t":"row {n} of a frame that outgrows many buffers, {n}"}' }
  - close
expect:
  out.csv.zst: { zstd: [["id,t\n", { repeat: 20000, text: "{n},\"row {n} of a frame that outgrows many buffers, {n}\"\n" }]] }
