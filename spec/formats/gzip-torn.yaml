title: A compressed file that is cut off between two lines is refused
rules: [FORMAT-8]
config: { source: file, path: "in.jsonl.gz" }
needs: [gzip]
must_refuse: { mentions: ["in.jsonl.gz"] }
existing:
  in.jsonl.gz: { gzip: ["{\"a\":1}\n{\"a\":2}\n"], cut: 4 }
steps:
  - read
  - close
