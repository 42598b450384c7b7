title: A key seen only in record 10,001, in the middle of the first batch, is a column
rules: [COL-1, ROW-3]
steps:
  - write_json:
      - { repeat: 10000, text: '{"a":{n},"b":"x"}' }
      - '{"a":10001,"b":"x","c":"new"}'
      - { repeat: 2000, from: 10002, text: '{"a":{n},"b":"x"}' }
  - close
expect:
  out.csv:
    - "a,b,c\n"
    - { repeat: 10000, text: "{n},x,\n" }
    - "10001,x,new\n"
    - { repeat: 2000, from: 10002, text: "{n},x,\n" }
