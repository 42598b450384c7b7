# Widening would hide a sink that takes its columns from a sample of the batch.
title: Under error, a key deep in the first batch is a column and not a late field
rules: [COL-1, LATE-3]
config: { on_unknown_field: error }
steps:
  - write_json: [{ repeat: 33000, text: '{"a":{n}}' }, '{"a":33001,"b":"new"}']
  - close
expect:
  out.csv: ["a,b\n", { repeat: 33000, text: "{n},\n" }, "33001,new\n"]
