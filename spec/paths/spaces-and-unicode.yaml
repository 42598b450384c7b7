title: Spaces, capitals and characters beyond ASCII in a path are kept
rules: [PATH-2]
config: { path: "My Data/ Z\u00FCrich \u65E5\u672C.CSV" }
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  "My Data/ Z\u00FCrich \u65E5\u672C.CSV": "a,b\n1,2\n"
