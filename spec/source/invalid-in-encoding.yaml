title: A byte that the given encoding lacks is not replaced
rules: [SAVED-5]
config: { source: csv, encoding: shift_jis }
must_refuse: { mentions: ["in.csv", "line 3"] }
existing:
  in.csv: { hex: "610a780a810a" }
steps:
  - read
  - close
