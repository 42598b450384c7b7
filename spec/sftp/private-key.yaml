title: A private key logs in, and a file of any name is JSON Lines
rules: [SFTP-1, SFTP-2]
config: { source: sftp, path: "data" }
existing:
  data: "{\"a\":1}\n{\"a\":2}\n"
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
