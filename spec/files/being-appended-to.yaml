title: A file with a sink's journal beside it gives its flushed rows, and no others
rules: [LIST-4]
config: { source: file, path: "in" }
needs: [sidecars]
existing:
  in/a.jsonl: "{\"a\":1}\n"
  in/b.jsonl: "{\"a\":2}\n{\"a\":8}\n{\"a\""
  in/.b.jsonl.sinkspec-journal: [ "{\"version\":1,\"flushed\":8,\"piece_at\":8,\"crc\":1991122207,\"end\":null}", { repeat: 126, text: " " }, "{\"a\":8}\n{\"a\":9}\n" ]
steps:
  - read: [{ a: 1 }, { a: 2 }]
  - close
