title: A parent that is a link to a folder is followed and stays a link
rules: [PATH-1, PATH-2]
config: { path: link/out.csv }
existing: { real: { folder: true }, link: { symlink: real } }
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  real/out.csv: "a,b\n1,2\n"
  link: { symlink: real }
