title: Quotes are followed across every buffer edge while a large file is widened
rules: [LATE-5, ROW-3, LATE-4]
config: { on_unknown_field: widen }
steps:
  - write_json: ['{"a":"', { repeat: 70000, text: 'é\"\n' }, '"}', { repeat: 5000, text: '{"a":"{n}\n\"x\"\n"}' }]
  - flush
  - write: [{ a: last, b: 1 }]
  - close
expect:
  out.csv: ["a,b\n\"", { repeat: 70000, text: "é\"\"\n" }, "\",\n", { repeat: 5000, text: "\"{n}\n\"\"x\"\"\n\",\n" }, "last,1\n"]
