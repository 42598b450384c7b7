title: Text that is mixed with elements keeps its order
rules: [FORMAT-3, FORMAT-6]
config: { source: file, path: "in.xml" }
needs: [xml]
existing:
  in.xml: "<r><record><a>Keep <i>very</i> <b>dry</b>,<br/>please</a></record></r>"
steps:
  - read: [{ a: { "#content": ["Keep ", { i: very }, " ", { b: dry }, ",", { br: "" }, please] } }]
  - close
