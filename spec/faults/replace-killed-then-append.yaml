title: Rows of a replace that was killed before its flush do not reach the old file later
rules: [FAULT-3, FAULT-2, REPLACE-3]
needs: [atomic_replace, crash_recovery]
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write_json: { repeat: 3000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - kill
  - check: { out.csv: { unchanged: true } }
  - open: { append: true }
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: "id,t\n1,old\n300,next-run\n"
