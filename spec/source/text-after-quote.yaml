title: Text after a closing quote is kept with its quotes, or refused
rules: [SAVED-5]
config: { source: csv }
may_refuse: { mentions: ["in.csv"] }
existing:
  in.csv: "a,b\n1,\"big\" box\n"
steps:
  - read: [{ a: "1", b: '"big" box' }]
  - close
