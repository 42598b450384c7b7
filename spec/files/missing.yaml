title: A path that leads to nothing is an error
rules: [LIST-7]
config: { source: file, path: "gone" }
must_refuse: { mentions: ["gone"] }
steps:
  - try_read
  - close
