title: A key first seen in record 101 of the first batch is a column
rules: [COL-1]
steps:
  - write_json: [{ repeat: 100, text: '{"a":{n},"b":"x"}' }, '{"a":101,"b":"x","c":"new"}']
  - close
expect:
  out.csv: ["a,b,c\n", { repeat: 100, text: "{n},x,\n" }, "101,x,new\n"]
