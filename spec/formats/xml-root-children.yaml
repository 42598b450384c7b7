title: With no name given, the root's children are the records
rules: [FORMAT-3]
config: { source: file, path: "in.xml" }
needs: [xml]
existing:
  in.xml: "<rows><row><a>1</a></row><row><a>2</a></row></rows>"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
