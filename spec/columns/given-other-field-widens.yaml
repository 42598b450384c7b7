title: Under widen, a field outside the given columns follows them
rules: [COL-6, LATE-4]
config: { columns: [name, id], on_unknown_field: widen }
steps:
  - write: [{ id: 1, name: p }, { age: 30, id: 2 }]
  - close
expect:
  out.csv: "name,id,age\np,1,\n,2,30\n"
