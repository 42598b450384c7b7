title: An array past 64 KiB is neither shortened nor wrapped
rules: [CELL-6, ROW-3]
steps:
  - write_json: ['{"id":1,"m":[', { repeat: 9000, text: '"v{n}",' }, '"end"]}']
  - close
expect:
  out.csv: ["id,m\n1,\"[", { repeat: 9000, text: '""v{n}"",' }, "\"\"end\"\"]\"\n"]
