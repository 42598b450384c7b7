title: A name that ends in gz with no dot before it is plain
rules: [COMP-1]
config: { path: out.csvgz }
steps:
  - write: [{ id: 1, name: a }, { id: 2, name: b }]
  - close
expect:
  out.csvgz: "id,name\n1,a\n2,b\n"
