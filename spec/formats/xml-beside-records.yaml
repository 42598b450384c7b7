title: What stands beside the records is named in a warning
rules: [FORMAT-10]
config: { source: file, path: "in.xml" }
needs: [xml]
warnings: [{ mentions: ["in.xml", "made"] }]
existing:
  in.xml: "<r><made>today</made><records><record><a>1</a></record><record><a>2</a></record></records></r>"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
