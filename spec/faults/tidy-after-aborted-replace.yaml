title: An aborted replace removes its unfinished file
rules: [PATH-4, REPLACE-3]
needs: [atomic_replace]
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write_json: { repeat: 3000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - abort
expect:
  out.csv: { unchanged: true }
no_other_files: true
