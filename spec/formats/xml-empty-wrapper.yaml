title: A wrapper with nothing in it is no record
rules: [FORMAT-3]
config: { source: file, path: "in.xml" }
needs: [xml]
existing:
  in.xml: "<dump>\n <list>\n </list>\n</dump>"
steps:
  - read: []
  - close
