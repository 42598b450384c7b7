title: A text file is one record, with its line endings
rules: [FORMAT-2]
config: { source: file, path: "in.txt" }
existing:
  in.txt: "one\r\ntwo\n"
steps:
  - read: [{ path: "{folder}/in.txt", content: "one\r\ntwo\n" }]
  - close
