title: A lone record that holds a list is not taken for a wrapper
rules: [FORMAT-3]
config: { source: file, path: "in.xml" }
needs: [xml]
existing:
  in.xml: "<crates><crate><part><a>1</a></part><part><a>2</a></part></crate></crates>"
steps:
  - read: [{ part: [{ a: "1" }, { a: "2" }] }]
  - close
