title: The run after a killed replace leaves none of either run's temporary files or the dead run's rows
rules: [PATH-4, FAULT-2, REPLACE-1]
needs: [crash_recovery]
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write_json: { repeat: 3000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - kill
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: "id,t\n300,next-run\n"
no_other_files: true
