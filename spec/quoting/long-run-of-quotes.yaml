title: A cell of 70,000 quotes doubles in size across every buffer boundary
rules: [QUOTE-1, ROW-3]
steps:
  - write_json: ['{"id":1,"t":"', { repeat: 70000, text: '\"' }, '"}{"id":2,"t":"after"}']
  - close
expect:
  out.csv: ["id,t\n1,\"", { repeat: 70000, text: '""' }, "\"\n2,after\n"]
