title: A repeated name is refused, since one value would be lost
rules: [SAVED-5]
config: { source: csv }
must_refuse: { mentions: ["in.csv", "tag"] }
existing:
  in.csv: "id,tag,tag\n1,x,y\n"
steps:
  - read
  - close
