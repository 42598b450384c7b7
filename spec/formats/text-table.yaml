title: A table in a text file is refused until `format` says what it is
rules: [FORMAT-9]
config: { source: file, path: "in.txt" }
needs: [dialect_detection]
must_refuse: { mentions: ["in.txt", "format"] }
existing:
  in.txt: "a|b\n1|x\n2|y\n"
steps:
  - try_read
  - close
  - open: { format: csv }
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
  - open: { format: raw_text }
  - read: [{ path: "{folder}/in.txt", content: "a|b\n1|x\n2|y\n" }]
  - close
