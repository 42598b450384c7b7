title: A line number counts blank lines and the lines inside quotes
rules: [READ-8]
config: { source: csv, metadata: true, ignore_blank_lines: true }
existing:
  in.csv: "a\r\n\r\n\"1\r\n1\"\r\n2\r3"
steps:
  - read:
      - { a: "1\r\n1", csv.file: "{folder}/in.csv", csv.line: 3 }
      - { a: "2", csv.file: "{folder}/in.csv", csv.line: 5 }
      - { a: "3", csv.file: "{folder}/in.csv", csv.line: 6 }
  - close
