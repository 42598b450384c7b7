title: An element whose name differs only in case is a record too
rules: [FORMAT-10]
config: { source: file, path: "in.xml" }
needs: [xml]
existing:
  in.xml: "<r><ITEM><a>1</a></ITEM><item><a>2</a></item></r>"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
  - open: { xml: { record_element: item } }
  - read: [{ a: "1" }, { a: "2" }]
  - close
