title: Quotes enclose delimiters and doubled quotes, in the header too
rules: [READ-2]
config: { source: csv }
existing:
  in.csv: "\"a,1\",b\n\"x,y\",\"say \"\"hi\"\"\"\n\"\",\"\"\"\"\n"
steps:
  - read: [{ "a,1": "x,y", b: 'say "hi"' }, { "a,1": "", b: '"' }]
  - close
