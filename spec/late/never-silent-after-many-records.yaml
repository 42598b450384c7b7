title: A field that first comes after 21,000 records is not lost to a sample
rules: [LATE-6, ROW-3]
may_fail: true
steps:
  - write_json: { repeat: 21000, text: '{"id":{n}}' }
  - write: [{ id: 21001, loyalty_tier: gold }]
  - close
expect:
  out.csv: { acknowledged: true }
