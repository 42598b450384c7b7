title: A write that fails in the middle of a long output leaves no silent hole
rules: [FAULT-7, FAULT-1]
steps:
  - { open: {}, fail_each: [write] }
  - write_json: { repeat: 40, text: ['{"id":{n},"t":"', { repeat: 600, text: x }, '"}'] }
  - close
expect:
  out.csv: { acknowledged: true }
