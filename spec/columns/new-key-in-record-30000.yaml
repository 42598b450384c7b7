title: A key first seen in record 30,000 of the first batch is a column
rules: [COL-1, ROW-3]
steps:
  - write_json: [{ repeat: 29999, text: '{"a":{n},"b":"x"}' }, '{"a":30000,"b":"x","c":"new"}']
  - close
expect:
  out.csv: ["a,b,c\n", { repeat: 29999, text: "{n},x,\n" }, "30000,x,new\n"]
