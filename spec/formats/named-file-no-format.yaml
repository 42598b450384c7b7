title: A named file with no format is refused, not skipped
rules: [LIST-7]
config: { source: file, path: "in.dat" }
must_refuse: { mentions: ["in.dat", "format"] }
existing:
  in.dat: "{\"a\":1}\n"
steps:
  - try_read
  - close
