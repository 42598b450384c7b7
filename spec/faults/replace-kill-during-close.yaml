title: A kill during the close of a replace leaves the old file or the whole new one
rules: [FAULT-3]
needs: [atomic_replace]
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write_json: { repeat: 5000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - { do: close, kill_during: true }
expect:
  out.csv:
    one_of:
      - { unchanged: true }
      - ["id,t\n", { repeat: 5000, from: 1000, text: "{n},new row {n} of a large batch\n" }]
