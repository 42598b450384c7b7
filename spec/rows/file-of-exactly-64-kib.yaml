# 4 bytes of header, then 2 + 65,529 + 1 of row.
title: A file that exactly fills a 64 KiB buffer keeps its last byte
rules: [ROW-3, ROW-2]
steps:
  - write_json: ['{"a":1,"b":"', { repeat: 65529, text: x }, '"}']
  - close
expect:
  out.csv: ["a,b\n1,", { repeat: 65529, text: x }, "\n"]
