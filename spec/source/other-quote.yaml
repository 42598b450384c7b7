title: Another quote character encloses cells
rules: [READ-4]
config: { source: csv, quote: "'" }
existing:
  in.csv: "a,b\n'1,2',\"x\n"
steps:
  - read: [{ a: "1,2", b: '"x' }]
  - close
