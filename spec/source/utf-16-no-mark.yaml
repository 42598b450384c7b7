title: UTF-16 with no mark is read right or refused, not taken for UTF-8
rules: [SAVED-5]
config: { source: csv }
may_refuse: { mentions: ["in.csv"] }
existing:
  in.csv: { hex: "61002c0062000a0031002c0078000a0032002c007900" }
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
