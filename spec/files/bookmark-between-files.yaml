title: A run that is killed between files goes on with the next
rules: [LIST-5]
config: { source: file, path: "in", incremental: { by: name }, checkpoint_records: 1 }
needs: [offsets]
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/b.jsonl: "{\"a\":2}\n"
steps:
  - read_some: [{ a: 1 }]
  - kill
  - open: {}
  - read: [{ a: 2 }]
  - close
