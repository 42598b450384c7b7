title: A bad record after more than 1 MiB of good ones still leaves no trace
rules: [BATCH-5, BATCH-3, ROW-3]
steps:
  - write: [{ id: 0, t: first }]
  - write_json:
      - { repeat: 20000, text: '{"id":{n},"t":"abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyz"}' }
      - "null"
    error: true
  - write: [{ id: 20001, t: last }]
  - close
expect:
  out.csv: "id,t\n0,first\n20001,last\n"
