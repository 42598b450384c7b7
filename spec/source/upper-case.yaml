title: An upper-case extension is read as any other
rules: [SAVED-2]
config: { source: csv, path: IN.CSV.GZ }
needs: [gzip]
existing:
  IN.CSV.GZ: { gzip: ["a,b\n1,x\n2,y\n"] }
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
