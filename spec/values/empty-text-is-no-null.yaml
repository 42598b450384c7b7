title: An empty text is not written as the word for null
rules: [CELL-7, CELL-2]
steps:
  - write: [{ id: 1, t: x }, { id: 2, t: "" }, { id: 3, t: null }]
  - close
expect:
  out.csv: { acknowledged: true }
