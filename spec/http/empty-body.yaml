title: An empty body is refused
rules: [HTTP-5, LIST-7]
config: { source: file, path: "{url}/in.csv" }
must_refuse: { mentions: ["in.csv"] }
existing:
  in.csv: ""
steps:
  - read
  - close
