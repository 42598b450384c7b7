title: A kill during a gzip flush leaves nothing that stops the next run
rules: [FAULT-2]
needs: [crash_recovery]
config: { path: out.csv.gz, append: true }
existing:
  out.csv.gz: { gzip: ["id,t\n1,old\n"] }
steps:
  - write_json: { repeat: 3000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - { do: flush, kill_during: true }
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv.gz: { acknowledged: true }
