title: A file whose name holds brackets is that file
rules: [LIST-7]
config: { source: file, path: "in[1].jsonl" }
existing:
  in[1].jsonl: "{\"a\":1}\n"
  in1.jsonl: "{\"a\":2}\n"
steps:
  - read: [{ a: 1 }]
  - close
