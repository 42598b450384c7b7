title: A torn row is removed from a file that has no header
rules: [FAULT-2]
needs: [crash_recovery]
config: { append: true, write_headers: false }
existing:
  out.csv: { repeat: 100, from: 100, text: "{n},old-row\n" } # 1200 bytes
steps:
  # The file can reach "201,sec".
  - { open: {}, file_limit: 1221, at_limit: kill }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
