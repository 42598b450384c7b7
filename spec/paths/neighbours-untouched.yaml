title: Other files in the folder stay, even with similar names
rules: [PATH-2]
existing:
  out: "p\n"
  out.tsv: "q\n"
  out.csv.1: "r\n"
  other.csv.tmp: "s\n"
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  out.csv: "a,b\n1,2\n"
