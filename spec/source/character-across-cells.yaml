title: Two halves of a character in two cells are no character
rules: [SAVED-5]
config: { source: csv }
must_refuse: { mentions: ["in.csv"] }
existing:
  in.csv: { hex: "612c620ac32ca90a" }
steps:
  - read
  - close
