title: A row torn inside a UTF-8 character leaves no stray bytes
rules: [FAULT-2]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  # The file can take two of the emoji's four bytes.
  - { open: {}, file_limit: 1213, at_limit: kill }
  - write: [{ id: 200, t: "ab😀cd" }]
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
