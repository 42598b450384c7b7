title: Values are written the same way after a flush
rules: [CELL-1, CELL-2, CELL-3, CELL-4, CELL-6]
steps:
  - write: [{ a: null, b: " \u00E9 ", c: false, d: 0, e: 0.1, f: { k: [true] } }]
  - flush
  - write: [{ a: null, b: " \u20AC ", c: false, d: 0, e: 0.2, f: { k: [null] } }]
  - close
expect:
  out.csv:
    - "a,b,c,d,e,f\n"
    - ", \u00E9 ,false,0,0.1,\"{\"\"k\"\":[true]}\"\n"
    - ", \u20AC ,false,0,0.2,\"{\"\"k\"\":[null]}\"\n"
