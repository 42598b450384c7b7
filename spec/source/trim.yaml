title: "`trim` takes the spaces off names and values, and not from inside them"
rules: [READ-4]
config: { source: csv, trim: true }
existing:
  in.csv: " a , b\n 1 ,\tx y \n"
steps:
  - read: [{ a: "1", b: x y }]
  - close
