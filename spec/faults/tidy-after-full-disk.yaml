title: A replace that ran out of room removes its unfinished file
rules: [PATH-4, FAULT-3]
needs: [atomic_replace]
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - { open: {}, file_limit: 500 }
  - write_json: { repeat: 3000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - close
expect:
  out.csv: { unchanged: true }
no_other_files: true
