title: Each file of a folder has the format of its extension, in any case and under compression
rules: [FORMAT-1]
config: { source: file, path: "in" }
needs: [gzip, zstd, dialect_detection]
existing:
  in/1.JSONL: "{\"a\":1}\n"
  in/2.ndjson.gz: { gzip: ["{\"a\":2}\n", "{\"a\":3}\n"] }
  in/3.json.zst: { zstd: ['[{"a":4}]'] }
  in/4.tsv: "a\tb\n5\tx\n"
steps:
  - read: [{ a: 1 }, { a: 2 }, { a: 3 }, { a: 4 }, { a: "5", b: x }]
  - close
