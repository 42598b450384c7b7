title: A delimiter at the end of each line adds no field, unless a value follows it
rules: [SAVED-2, SAVED-6]
config: { source: csv }
needs: [dialect_detection]
existing:
  in.csv: "a,b,\n1,x,\n2,y,z\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y, field_2: z }]
  - close
