title: Spaces around names and values stay
rules: [READ-1]
config: { source: csv }
existing:
  in.csv: "a, b\n 1 ,\tx\n"
steps:
  - read: [{ a: " 1 ", " b": "\tx" }]
  - close
