title: Folders named like compressed files do not compress
rules: [COMP-1]
config: { path: x.gz/y.zst/out }
steps:
  - write: [{ id: 1, name: a }, { id: 2, name: b }]
  - close
expect:
  x.gz/y.zst/out: "id,name\n1,a\n2,b\n"
