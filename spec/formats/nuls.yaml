title: NULs in JSON or XML are named as the cause
rules: [SAVED-7]
config: { source: file, path: "in" }
needs: [xml]
must_refuse: { mentions: ["1.jsonl", "NUL"] }
existing:
  in/1.jsonl: "{\"a\":1}\n\0\0\0\0{\"a\":2}\n"
  in/2.json: "[{\"a\":1},\0\0\0\0]"
  in/3.xml: "<r><record><a>\0\0\0\0</a></record></r>"
steps:
  - read
  - close
  - open: { path: in/2.json }
    must_refuse: { mentions: ["2.json", "NUL"] }
  - try_read
  - close
  - open: { path: in/3.xml }
    must_refuse: { mentions: ["3.xml", "NUL"] }
  - try_read
  - close
