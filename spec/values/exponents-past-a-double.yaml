title: Numbers outside a double's range become neither infinity nor zero
rules: [CELL-5]
steps:
  - write_json: |
      {"a":1e400,"b":-2.5e-400}
  - close
expect:
  out.csv: "a,b\n1e400,-2.5e-400\n"
