title: Two delimiters that fit equally well are not guessed between
rules: [SAVED-1]
config: { source: csv, has_headers: false }
needs: [dialect_detection]
must_refuse: { mentions: ["in.csv", "delimiter"] }
existing:
  in.csv: "1,5;2,5\n3,5;4,5\n"
steps:
  - read
  - close
