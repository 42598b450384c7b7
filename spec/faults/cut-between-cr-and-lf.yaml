title: A row torn between CR and LF leaves a file of whole CRLF rows
rules: [FAULT-2, APPEND-4]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\r\n", { repeat: 100, from: 100, text: "{n},old-row\r\n" }] # 1306 bytes
steps:
  # The file can reach "first-new\r".
  - { open: {}, file_limit: 1320, at_limit: kill }
  - write: [{ id: 200, t: first-new }]
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv:
    one_of:
      - ["id,t\r\n", { repeat: 100, from: 100, text: "{n},old-row\r\n" }, "300,next-run\r\n"]
      - ["id,t\r\n", { repeat: 100, from: 100, text: "{n},old-row\r\n" }, "200,first-new\r\n300,next-run\r\n"]
