title: The format comes from the path, not the query
rules: [HTTP-1]
config: { source: file, path: "{url}/in.csv.gz?v=1.json" }
needs: [gzip]
existing:
  in.csv.gz: { gzip: ["a,b\n1,x\n2,y\n"] }
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
