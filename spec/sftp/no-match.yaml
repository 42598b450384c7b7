title: A glob that matches nothing on a server is an error
rules: [LIST-7, SFTP-2]
config: { source: sftp, path: "in", glob: "*.jsnol" }
must_refuse: true
existing:
  in/a.jsonl: "{\"a\":1}\n"
steps:
  - read
  - close
