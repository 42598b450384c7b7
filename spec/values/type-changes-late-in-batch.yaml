title: A column of 25,000 integers still takes a decimal and a string after them
rules: [CELL-2, CELL-4, ROW-3]
steps:
  - write_json: [{ repeat: 25000, text: '{"a":{n},"b":1}' }, '{"a":0.5,"b":"text"}']
  - close
expect:
  out.csv: ["a,b\n", { repeat: 25000, text: "{n},1\n" }, "0.5,text\n"]
