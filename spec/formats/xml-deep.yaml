title: Elements nested without end are refused
rules: [FORMAT-8]
config: { source: file, path: "in.xml" }
needs: [xml]
must_refuse: { mentions: ["in.xml"] }
existing:
  in.xml: ["<r><record>", { repeat: 100000, text: <a> }]
steps:
  - try_read
  - close
