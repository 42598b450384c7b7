title: A document that is cut off after a record is refused
rules: [FORMAT-8]
config: { source: file, path: "in.xml" }
needs: [xml]
must_refuse: { mentions: ["in.xml"] }
existing:
  in.xml: "<r><record><a>1</a></record>"
steps:
  - read
  - close
