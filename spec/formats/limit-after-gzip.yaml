title: The limit counts decompressed bytes
rules: [LIMIT-1]
config: { source: file, path: "in.txt.gz", max_object_bytes: 10000 }
needs: [gzip]
must_refuse: { mentions: ["in.txt.gz", "max_object_bytes"] }
existing:
  in.txt.gz: { gzip: [{ repeat: 1000000, text: x }] }
steps:
  - try_read
  - close
