title: A glob that matches nothing is an error
rules: [LIST-7]
config: { source: file, path: "in/*.cvs" }
must_refuse: { mentions: ["*.cvs"] }
existing:
  in/a.csv: "a\n1\n"
steps:
  - try_read
  - close
