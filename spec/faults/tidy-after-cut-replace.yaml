title: The run after a replace that died in mid-write leaves no temporary file
rules: [PATH-4, FAULT-3]
needs: [crash_recovery]
no_other_files: true
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - { open: {}, file_limit: 1000, at_limit: kill }
  - write_json: { repeat: 300, from: 1000, text: '{"id":{n},"t":"new row {n}"}' }
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: "id,t\n300,next-run\n"
