title: A path that leads to nothing is an error
rules: [LIST-1]
config: { source: file, path: "gone" }
must_refuse: { mentions: ["gone"] }
steps:
  - read
  - close
