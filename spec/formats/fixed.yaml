title: A fixed format and compression overrule the name
rules: [FORMAT-1]
config: { source: file, path: "in.csv", format: json_lines, compression: gzip }
existing:
  in.csv: { gzip: ["{\"a\":1}\n"] }
steps:
  - read: [{ a: 1 }]
  - close
