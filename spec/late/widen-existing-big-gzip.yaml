title: A large existing gzip file of CRLF rows is widened to its last member
rules: [LATE-5, APPEND-4, COMP-2]
config: { path: out.csv.gz, append: true, on_unknown_field: widen }
existing:
  # Rows of 7 bytes put a CRLF across an edge of any buffer of up to 16 KiB.
  out.csv.gz: { gzip: ["id\r\n", { repeat: 20000, from: 10000, text: "{n}\r\n" }, "30000\r\n"] }
steps:
  - write: [{ id: 30001, tier: gold }]
  - close
expect:
  out.csv.gz:
    gzip: ["id,tier\r\n", { repeat: 20001, from: 10000, text: "{n},\r\n" }, "30001,gold\r\n"]
    any_members: true
