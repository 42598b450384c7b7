title: Text keeps its spaces and zeros, with references and CDATA resolved
rules: [FORMAT-6, FORMAT-3]
config: { source: file, path: "in.xml" }
needs: [xml]
existing:
  in.xml: "<r><record><a> 007 </a><b>x &amp; &#233;<!-- no --><![CDATA[<y>]]></b></record></r>"
steps:
  - read: [{ a: " 007 ", b: "x & é<y>" }]
  - close
