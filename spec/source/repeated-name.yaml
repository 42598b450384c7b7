title: A repeated name gets a name of its own, which the file does not have
rules: [SAVED-6]
config: { source: csv }
may_refuse: { mentions: ["in.csv", "tag"] }
existing:
  in.csv: "id,tag,tag,tag_2\n1,x,y,z\n"
steps:
  - read: [{ id: "1", tag: x, tag_3: y, tag_2: z }]
  - close
