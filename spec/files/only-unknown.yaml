title: A folder with no file of a known format is an error
rules: [LIST-7]
config: { source: file, path: "in" }
must_refuse: { mentions: ["format"] }
existing:
  in/a.log: "{\"a\":1}\n"
steps:
  - read
  - close
