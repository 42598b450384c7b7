title: Semicolons in the values do not outvote the comma of the header
rules: [SAVED-1]
config: { source: csv }
existing:
  in.csv: "a,b\n1,x;y;z\n2,p;q;r\n"
steps:
  - read: [{ a: "1", b: x;y;z }, { a: "2", b: p;q;r }]
  - close
