title: A second header in another order is never skipped
rules: [SAVED-7]
config: { source: csv, ignore_repeated_headers: true }
must_refuse: { mentions: ["in.csv", "line 3"] }
existing:
  in.csv: "a,b\n1,x\nb,a\ny,2\n"
steps:
  - read
  - close
