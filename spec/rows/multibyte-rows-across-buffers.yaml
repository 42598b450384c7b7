title: Many short rows of multi-byte characters survive every buffer boundary
rules: [ROW-3, ROW-2]
steps:
  - write_json: { repeat: 7000, text: "{\"id\":{n},\"t\":\"\u65E5\u672C\u8A9E\U0001F600\U0001F680\u00E9\"}" }
  - close
expect:
  out.csv: ["id,t\n", { repeat: 7000, text: "{n},\u65E5\u672C\u8A9E\U0001F600\U0001F680\u00E9\n" }]
