title: A given delimiter is used although another would fit
rules: [READ-4]
config: { source: csv, delimiter: 59 }
existing:
  in.csv: "a,c;b\n1,5;x\n"
steps:
  - read: [{ "a,c": "1,5", b: x }]
  - close
