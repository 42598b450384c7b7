title: An external entity is not fetched
rules: [FORMAT-7]
config: { source: file, path: "in.xml" }
needs: [xml]
must_refuse: { mentions: ["in.xml"] }
existing:
  in.xml: "<!DOCTYPE r [<!ENTITY e SYSTEM \"in.xml\">]><r><record><a>&e;</a></record></r>"
steps:
  - read
  - close
