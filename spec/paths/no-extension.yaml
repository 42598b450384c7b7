title: No extension is added to a path that has none
rules: [PATH-2]
config: { path: export }
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  export: "a,b\n1,2\n"
  export.csv: null
