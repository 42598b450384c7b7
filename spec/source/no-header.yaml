title: Without a header the fields are numbered from 0
rules: [READ-3]
config: { source: csv, has_headers: false }
existing:
  in.csv: "1,x\n2,y\n"
steps:
  - read: [{ field_0: "1", field_1: x }, { field_0: "2", field_1: y }]
  - close
