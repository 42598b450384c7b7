title: A kill while a gzip file is widened loses no flushed row
rules: [FAULT-3, FAULT-2, LATE-4]
needs: [crash_recovery]
config: { path: out.csv.gz, on_unknown_field: widen }
steps:
  - write_json: { repeat: 5000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - flush
  - write: [{ id: 200, t: wide, tier: gold }]
  - { do: flush, kill_during: true }
  - open: { append: true }
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv.gz: { acknowledged: true }
