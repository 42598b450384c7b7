title: Under `trim`, two quoted texts in one cell are not joined
rules: [SAVED-5]
config: { source: csv, trim: true }
may_refuse: { mentions: ["in.csv"] }
existing:
  in.csv: "a,b\n1, \"x\" \"y\"\n"
steps:
  - read: [{ a: "1", b: '"x" "y"' }]
  - close
