title: A pipe is recognised, although the values hold commas
rules: [SAVED-1]
config: { source: csv }
needs: [dialect_detection]
existing:
  in.csv: "a|b\n1,5|x\n2,5|y, z\n"
steps:
  - read: [{ a: "1,5", b: x }, { a: "2,5", b: "y, z" }]
  - close
