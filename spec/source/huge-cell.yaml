title: A cell of a megabyte is read whole
rules: [READ-9]
config: { source: csv }
existing:
  in.csv: ["a,b\n\"", { repeat: 100000, text: "01234567,\n" }, "\",x\n"]
steps:
  - read_json: ['{"a":"', { repeat: 100000, text: '01234567,\n' }, '","b":"x"}']
  - close
