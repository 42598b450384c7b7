title: Values are placed by key at the end of a large batch
rules: [COL-3]
steps:
  - write_json: [{ repeat: 5000, text: '{"a":{n},"b":"p"}' }, '{"b":"q","a":0}{"b":"r"}']
  - close
expect:
  out.csv: ["a,b\n", { repeat: 5000, text: "{n},p\n" }, "0,q\n,r\n"]
