title: Children, repeats, attributes and text each have their place
rules: [FORMAT-3]
config: { source: file, path: "in.xml", xml: { record_element: record, root_element: records } }
needs: [xml]
existing:
  in.xml: "<?xml version=\"1.0\"?>\n<records>\n <record id=\"1\">\n  <tag>a</tag><tag>b</tag>\n  <price cur=\"EUR\">1.50</price>\n  <o><k>v</k></o>\n </record>\n</records>"
steps:
  - read: [{ "@id": "1", tag: [a, b], price: { "@cur": EUR, "#text": "1.50" }, o: { k: v } }]
  - close
