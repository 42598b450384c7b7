title: The old file stays whole through more than a megabyte of writes, until the flush
rules: [REPLACE-3, REPLACE-1]
needs: [atomic_replace]
existing:
  out.csv: "id,t\n0,old\n"
steps:
  - write_json: { repeat: 2500, text: ['{"id":{n},"t":"', { repeat: 50, as: i, text: abcdefghij }, '"}'] }
  - write: [{ id: 2501, t: last }]
  - check: { out.csv: { unchanged: true } }
  - flush
  - check: { out.csv: { acknowledged: true } }
  - close
expect:
  out.csv: ["id,t\n", { repeat: 2500, text: ["{n},", { repeat: 50, as: i, text: abcdefghij }, "\n"] }, "2501,last\n"]
