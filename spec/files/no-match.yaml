title: A glob that matches nothing is an error
rules: [LIST-1]
config: { source: file, path: "in/*.cvs" }
must_refuse: { mentions: ["*.cvs"] }
existing:
  in/a.csv: "a\n1\n"
steps:
  - read
  - close
