title: A replace that runs out of room fails and leaves the old file
rules: [FAULT-3, FAULT-1, REPLACE-3]
needs: [atomic_replace]
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - { open: {}, file_limit: 1000, must_refuse: true }
  - write_json: { repeat: 100, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - close
expect:
  out.csv: { unchanged: true }
