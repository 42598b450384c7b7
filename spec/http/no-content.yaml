title: A 204 is not the file
rules: [HTTP-5]
config: { source: file, path: "{url}/in.csv" }
http:
  - { status: 204 }
must_refuse: { mentions: ["204"] }
existing:
  in.csv: "a\n1\n"
steps:
  - read
  - close
