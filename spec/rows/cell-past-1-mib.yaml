title: A cell past 1 MiB is whole
rules: [ROW-3]
steps:
  - write_json: ['{"a":1,"b":"start', { repeat: 110000, text: abcdefghij }, 'end"}{"a":2,"b":"after"}']
  - close
expect:
  out.csv: ["a,b\n1,start", { repeat: 110000, text: abcdefghij }, "end\n2,after\n"]
