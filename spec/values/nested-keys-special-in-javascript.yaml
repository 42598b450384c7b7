title: Nested keys that look like indexes keep their place, and __proto__ is kept
rules: [CELL-6]
steps:
  - write_json: |
      {"id":1,"m":{"b":1,"10":2,"2":3,"__proto__":4,"toJSON":5}}
  - close
expect:
  out.csv: |
    id,m
    1,"{""b"":1,""10"":2,""2"":3,""__proto__"":4,""toJSON"":5}"
