title: Missing folders are created for a compressed file too
rules: [PATH-1, COMP-1]
config: { path: data/day/out.csv.gz }
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  data/day/out.csv.gz: { gzip: ["a,b\n1,2\n"], any_members: true }
