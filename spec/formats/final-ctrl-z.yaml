title: A Ctrl-Z at the very end is no part of JSON or XML
rules: [SAVED-2]
config: { source: file, path: "in" }
needs: [xml]
existing:
  in/1.jsonl: "{\"a\":\"1\"}\r\n\x1a"
  in/2.json: "[{\"a\":\"2\"}]\x1a"
  in/3.xml: "<r><record><a>3</a></record></r>\r\n\x1a"
steps:
  - read: [{ a: "1" }, { a: "2" }, { a: "3" }]
  - close
