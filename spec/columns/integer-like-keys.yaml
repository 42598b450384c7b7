title: Keys that look like indexes are not moved to the front or sorted
rules: [COL-2, COL-5]
pins_column_order: true
steps:
  - write:
      - { name: p, "10": q, "2": r, "0": s }
  - close
expect:
  out.csv: "name,10,2,0\np,q,r,s\n"
