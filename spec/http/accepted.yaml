title: A 202 is tried again
rules: [HTTP-2, HTTP-5]
config: { source: file, path: "{url}/in.csv" }
http:
  - { status: 202 }
  - {}
existing:
  in.csv: "a\n1\n"
steps:
  - read: [{ a: "1" }]
  - close
