title: The record element is found at any depth
rules: [FORMAT-3]
config: { source: file, path: "in.xml", xml: { record_element: item } }
needs: [xml]
existing:
  in.xml: "<x><meta><n>2</n></meta><p><item><a>1</a></item></p><item><a>2</a></item></x>"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
