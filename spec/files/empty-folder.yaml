title: An empty folder is an error
rules: [LIST-7]
config: { source: file, path: "in" }
must_refuse: true
existing:
  in: { folder: true }
steps:
  - read
  - close
