title: Names of 40,000 characters that differ only at the end are whole and distinct
rules: [COL-5, ROW-3]
steps:
  - write_json: ['{"', { repeat: 40000, text: k }, 'a":1,"', { repeat: 40000, text: k }, 'b":2}']
  - close
expect:
  out.csv: [{ repeat: 40000, text: k }, "a,", { repeat: 40000, text: k }, "b\n1,2\n"]
