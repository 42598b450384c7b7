title: The csv block sets the dialect
rules: [FORMAT-2]
config: { source: file, path: "in.csv", csv: { delimiter: ":", quote: "'", has_headers: true, on_unknown_field: widen } }
existing:
  in.csv: "n:m\n1:'x'\n2:y\n"
steps:
  - read: [{ n: "1", m: x }, { n: "2", m: y }]
  - close
