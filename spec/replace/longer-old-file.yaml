title: Nothing of a longer old file is left after the new rows
rules: [REPLACE-1]
existing:
  out.csv: ["id,name\n", { repeat: 2000, text: "{n},old\n" }]
steps:
  - write: [{ id: 1, name: new }]
  - close
expect:
  out.csv: "id,name\n1,new\n"
