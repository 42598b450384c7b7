title: A crash while the new zstd file is written leaves the old one
rules: [FAULT-3, REPLACE-3]
needs: [atomic_replace]
config: { path: out.csv.zst }
existing:
  out.csv.zst: { zstd: ["id,t\n1,old\n"] }
steps:
  - { open: {}, file_limit: 200, at_limit: kill }
  - write_json: { repeat: 3000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - close
expect:
  out.csv.zst: { unchanged: true }
