title: Rows with quoted line endings are whole across every buffer
rules: [READ-9, READ-2]
config: { source: csv }
existing:
  in.csv: ["a,b\r\n", { repeat: 20000, text: "{n},\"é\r\n\"\"{n}\"\r\n" }]
steps:
  - read_json: { repeat: 20000, text: '{"a":"{n}","b":"é\r\n\"{n}"}' }
  - close
