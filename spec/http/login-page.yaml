title: A redirect to an HTML page is refused
rules: [HTTP-5]
config: { source: file, path: "{url}/in.csv" }
http:
  - { status: 302, headers: { Location: /login } }
  - {}
must_refuse: { mentions: ["in.csv", "HTML"] }
existing:
  login: "<!-- gate -->\n<!DOCTYPE html>\n<html>\n<body>Please sign in</body>\n</html>\n"
steps:
  - read
  - close
