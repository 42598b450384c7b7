title: With no quote character, quotes are plain text
rules: [READ-4]
config: { source: csv, quote: "" }
existing:
  in.csv: "a,b\n\"1,x\" y\n"
steps:
  - read: [{ a: '"1', b: 'x" y' }]
  - close
