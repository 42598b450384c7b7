title: A key first seen just past the default batch_size is a column
rules: [COL-1, CONFIG-1]
steps:
  - write_json: [{ repeat: 1000, text: '{"a":{n},"b":"x"}' }, '{"a":1001,"c":"new"}{"a":1002,"b":"x"}']
  - close
expect:
  out.csv: ["a,b,c\n", { repeat: 1000, text: "{n},x,\n" }, "1001,,new\n1002,x,\n"]
