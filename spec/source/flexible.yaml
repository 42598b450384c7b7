title: Under `flexible`, uneven rows lose no cell
rules: [SAVED-4]
config: { source: csv, flexible: true }
existing:
  in.csv: "a,b\n1\n2,y,z\n3,w\n"
steps:
  - read: [{ a: "1" }, { a: "2", b: y, field_2: z }, { a: "3", b: w }]
  - close
