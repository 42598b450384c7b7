title: A given encoding holds for names and values
rules: [READ-4]
config: { source: csv, encoding: windows-1252 }
existing:
  in.csv: { hex: "e92c620a802c9378940a" }
steps:
  - read: [{ é: €, b: “x” }]
  - close
