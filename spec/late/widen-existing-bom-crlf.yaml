title: Widening keeps a byte order mark and CRLF, for later rows too
rules: [LATE-5, APPEND-4]
config: { append: true, on_unknown_field: widen }
existing:
  out.csv: "\uFEFFid,name\r\n1,\"a\nb\"\r\n"
steps:
  - write: [{ id: 2, name: c, tier: gold }]
  - flush
  - write: [{ id: 3 }]
  - close
expect:
  out.csv: "\uFEFFid,name,tier\r\n1,\"a\nb\",\r\n2,c,gold\r\n3,,\r\n"
