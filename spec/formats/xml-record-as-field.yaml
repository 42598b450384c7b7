title: A field named `record` does not cost its neighbours
rules: [FORMAT-10]
config: { source: file, path: "in.xml" }
needs: [xml]
existing:
  in.xml: "<meet><runners><runner><n>P</n><record><t>9</t></record></runner><runner><n>Q</n><record><t>8</t></record></runner></runners></meet>"
steps:
  - read: [{ n: P, record: { t: "9" } }, { n: Q, record: { t: "8" } }]
  - close
  - open: { xml: { record_element: record } }
  - read: [{ t: "9" }, { t: "8" }]
  - close
