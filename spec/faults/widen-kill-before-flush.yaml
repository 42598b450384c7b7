title: A kill between a late field and its flush leaves no row wider than the header
rules: [FAULT-3, FAULT-2, LATE-4]
needs: [crash_recovery]
config: { append: true, on_unknown_field: widen }
existing:
  out.csv: "id,t\n1,old\n"
steps:
  - write_json: { repeat: 5000, from: 1000, text: '{"id":{n},"t":"a wide row","tier":"gold"}' }
  - kill
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
