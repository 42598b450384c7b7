title: A key and a topic alone change no record
rules: [READ-8]
config: { source: csv, topic: t, key_field: a }
existing:
  in.csv: "a,b\n1,x\n2,y\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
