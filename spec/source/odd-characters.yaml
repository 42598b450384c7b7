title: A hash, a backslash, NUL, other scripts and U+FEFF in a later row are plain text
rules: [READ-1]
config: { source: csv }
existing:
  in.csv: "a,b\n#1,\\n\n\ufeffé,x\0y\n日本,😀\n"
steps:
  - read: [{ a: "#1", b: "\\n" }, { a: "\ufeffé", b: "x\0y" }, { a: 日本, b: "😀" }]
  - close
