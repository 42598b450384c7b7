title: A value nested 50 deep is written whole
rules: [CELL-6]
steps:
  - write_json: ['{"id":1,"m":', { repeat: 25, text: '{"k":[' }, "7", { repeat: 25, text: "]}" }, "}"]
  - close
expect:
  out.csv: ["id,m\n1,\"", { repeat: 25, text: '{""k"":[' }, "7", { repeat: 25, text: "]}" }, "\"\n"]
