title: A successful run with no record creates an empty file, and its folder
rules: [REPLACE-2, PATH-1]
config: { path: new/out.csv }
steps:
  - close
expect:
  new/out.csv: ""
