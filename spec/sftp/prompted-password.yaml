title: A password that the server takes only at its prompt logs in
rules: [SFTP-1]
# The server refuses this password when it is sent outright, and takes it by keyboard-interactive.
config: { source: sftp, path: "in.jsonl", password: when-asked }
existing:
  in.jsonl: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
