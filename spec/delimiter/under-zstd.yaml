title: The delimiter holds under zstd
rules: [DELIM-1, COMP-2]
config: { path: out.csv.zst, delimiter: 59 }
steps:
  - write:
      - { a: "p;q", b: "r,s" }
  - close
expect:
  out.csv.zst: { zstd: ["a;b\n\"p;q\";r,s\n"], any_members: true }
