title: A first incremental run that finds no file is an error
rules: [LIST-7]
config: { source: file, path: "in/*.cvs", incremental: { by: mtime } }
must_refuse: { mentions: ["*.cvs"] }
existing:
  in/a.csv: "a\n1\n"
steps:
  - read
  - close
