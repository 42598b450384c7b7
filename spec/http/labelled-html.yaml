title: Data that is only labelled as HTML is read
rules: [HTTP-5]
config: { source: file, path: "{url}/in.csv" }
http:
  - { headers: { Content-Type: text/html } }
existing:
  in.csv: "a\n1\n"
steps:
  - read: [{ a: "1" }]
  - close
