title: A header whose CR is byte 65,536 is still seen to end in CRLF
rules: [APPEND-4]
config: { append: true }
existing:
  out.csv: ["a,", { repeat: 65533, text: k }, "\r\n1,2\r\n"]
steps:
  - write: [{ a: 3 }]
  - close
expect:
  out.csv: ["a,", { repeat: 65533, text: k }, "\r\n1,2\r\n3,\r\n"]
