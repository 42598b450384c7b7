title: A longer gzip file put in place after a crash is not cut
rules: [FAULT-4, APPEND-1]
needs: [crash_recovery]
config: { path: out.csv.gz, append: true }
existing:
  out.csv.gz: { gzip: ["id,t\n1,old\n"] }
steps:
  - write_json: { repeat: 3000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - { do: flush, kill_during: true }
  - put: { out.csv.gz: { gzip: ["id,t\n", { repeat: 150, from: 500, text: "{n},another\n" }] } }
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv.gz: { gzip: ["id,t\n", { repeat: 150, from: 500, text: "{n},another\n" }, "300,next-run\n"], any_members: true }
