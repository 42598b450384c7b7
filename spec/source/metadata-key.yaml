title: The topic and the key come with the file and line
rules: [READ-8]
config: { source: csv, metadata: true, topic: t, key_field: id }
existing:
  in.csv: "id,b\n7,x\n"
steps:
  - read: [{ id: "7", b: x, csv.file: "{folder}/in.csv", csv.line: 2, csv.topic: t, csv.key: "7" }]
  - close
