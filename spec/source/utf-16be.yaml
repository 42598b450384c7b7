title: A mark overrules the given encoding
rules: [SAVED-2]
config: { source: csv, encoding: windows-1252 }
existing:
  in.csv: { hex: "feff0061002c0062000a00e9002c0078000a" }
steps:
  - read: [{ a: é, b: x }]
  - close
