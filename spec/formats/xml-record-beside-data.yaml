title: Data that turns up beside a deeper `record` is refused, not dropped
rules: [FORMAT-10]
config: { source: file, path: "in.xml" }
needs: [xml]
must_refuse: { mentions: ["in.xml", "record_element"] }
existing:
  in.xml: "<meet><runner><record><t>9</t></record></runner><runner><n>Q</n><record><t>8</t></record></runner></meet>"
steps:
  - try_read
  - close
