title: A place holds however the path is spelled
rules: [OFFSET-1]
config: { source: csv, offsets: true, path: in/x.csv }
existing:
  in/x.csv: "a\n1\n"
  link: { symlink: in }
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in/x.csv: "a\n1\n2\n" }
  - open: { path: link/x.csv }
  - read: [{ a: "2" }]
  - close
