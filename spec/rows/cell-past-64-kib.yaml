title: A cell past 64 KiB is whole, and keeps its place between small rows
rules: [ROW-3, ROW-1]
steps:
  - write_json:
      - '{"a":1,"b":"before","c":"p"}{"a":2,"b":"'
      - { repeat: 14000, text: "{n}x" }
      - '","c":"q"}{"a":3,"b":"after","c":"r"}'
  - close
expect:
  out.csv: ["a,b,c\n1,before,p\n2,", { repeat: 14000, text: "{n}x" }, ",q\n3,after,r\n"]
