title: JSON Lines may have CRLF, blank lines and no last line ending
rules: [FORMAT-2]
config: { source: file, path: "in.jsonl" }
existing:
  in.jsonl: "{\"a\":1}\r\n\r\n  \n{\"b\":[null,{\"c\":true}],\"a\":\"é\\n\"}\n{}"
steps:
  - read: [{ a: 1 }, { b: [null, { c: true }], a: "é\n" }, {}]
  - close
