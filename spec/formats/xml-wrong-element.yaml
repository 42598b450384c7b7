title: A record element that the file lacks is no empty result
rules: [FORMAT-3]
config: { source: file, path: "in.xml", xml: { record_element: item } }
needs: [xml]
must_refuse: { mentions: ["in.xml", "item"] }
existing:
  in.xml: "<rows><row><a>1</a></row></rows>"
steps:
  - try_read
  - close
