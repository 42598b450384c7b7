title: A small table above a wider one is not skipped as a title
rules: [SAVED-3, SAVED-4]
config: { source: csv }
must_refuse: { mentions: ["in.csv"] }
existing:
  in.csv: "a,b\n1,x\n\nc,d,e\n2,y,z\n3,w,v\n"
steps:
  - read
  - close
