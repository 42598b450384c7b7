title: A second byte that looks like the delimiter is none
rules: [READ-4]
config: { source: csv, encoding: shift_jis, delimiter: 124 }
existing:
  in.csv: { hex: "617c620a837c7c780a" }
steps:
  - read: [{ a: ポ, b: x }]
  - close
