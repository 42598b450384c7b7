title: A flush writes the tail of a batch that filled many buffers, and a small batch after it
rules: [FLUSH-1, ROW-3]
steps:
  - write: [{ id: 0, t: small }]
  - flush
  - write_json: { repeat: 9000, text: '{"id":{n},"t":"a row of the large batch"}' }
  - write: [{ id: 9001, t: small }]
  - flush
  - abort
expect:
  out.csv: ["id,t\n0,small\n", { repeat: 9000, text: "{n},a row of the large batch\n" }, "9001,small\n"]
