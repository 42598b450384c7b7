title: A delimiter above 127 is written as one byte, or refused
rules: [DELIM-1]
config: { delimiter: 254 }
may_refuse: true
steps:
  - write:
      - { a: p, b: q }
  - close
expect:
  out.csv: [a, { hex: fe }, "b\np", { hex: fe }, "q\n"]
