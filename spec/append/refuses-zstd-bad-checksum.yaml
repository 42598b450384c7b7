title: A zstd frame with a wrong checksum is refused
rules: [APPEND-6]
config: { path: out.csv.zst, append: true }
must_refuse: true
existing:
  # The second frame holds one raw block and a checksum of zero.
  out.csv.zst: { zstd: ["id\n1\n"], then: [{ hex: "28 b5 2f fd 24 02 11 00 00" }, "2\n", { hex: "00 00 00 00" }] }
steps:
  - write: [{ id: 3 }]
  - close
expect:
  out.csv.zst: { unchanged: true }
