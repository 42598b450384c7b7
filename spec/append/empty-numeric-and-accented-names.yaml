title: An empty name, a number and non-ASCII text in the header are all columns
rules: [APPEND-3, COL-5]
config: { append: true }
existing:
  out.csv: "größe,2024,\n1,2,3\n"
steps:
  - write: [{ "": 6, "2024": 5, größe: 4 }]
  - close
expect:
  out.csv: "größe,2024,\n1,2,3\n4,5,6\n"
