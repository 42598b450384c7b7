title: A batch that exactly fills a power-of-two chunk loses and repeats no row
rules: [ROW-3, ROW-1]
steps:
  - write_json: { repeat: 1024, text: '{"id":{n},"t":"r{n}"}' }
  - close
expect:
  out.csv: ["id,t\n", { repeat: 1024, text: "{n},r{n}\n" }]
