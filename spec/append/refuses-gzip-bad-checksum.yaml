title: A gzip member with a wrong checksum is refused
rules: [APPEND-6]
config: { path: out.csv.gz, append: true }
must_refuse: true
existing:
  # The new trailer has the right length and a CRC of zero.
  out.csv.gz: { gzip: ["id\n1\n", "2\n"], cut: 8, then: { hex: "00 00 00 00 02 00 00 00" } }
steps:
  - write: [{ id: 3 }]
  - close
expect:
  out.csv.gz: { unchanged: true }
