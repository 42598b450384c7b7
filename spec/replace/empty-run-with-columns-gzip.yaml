title: The lone header of an empty run is quoted, delimited and compressed as configured
rules: [REPLACE-2, QUOTE-2, COMP-2]
config: { path: out.csv.gz, delimiter: 59, columns: ["a;b", c] }
steps:
  - close
expect:
  out.csv.gz: { gzip: ["\"a;b\";c\n"] }
