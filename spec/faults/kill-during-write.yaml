title: A kill during a write to a replaced and flushed file is recovered by an appending run
rules: [FAULT-2]
needs: [crash_recovery]
steps:
  - write: [{ id: 1, t: flushed }]
  - flush
  - write_json: { repeat: 9000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
    kill_during: true
  - open: { append: true }
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
