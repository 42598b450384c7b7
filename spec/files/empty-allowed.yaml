title: Under `allow_empty` an empty file has no record
rules: [LIST-7]
config: { source: file, path: "in.csv", allow_empty: true }
existing:
  in.csv: ""
steps:
  - read: []
  - close
