title: A finished part leaves no descriptor open
rules: [FAULT-10]
config: { path: out, rolling: { max_records_per_file: 2 } }
steps:
  - { open: {}, no_leaks: true }
  - repeat: 16
    steps:
      - write: [{ id: "{n}", t: "row-{n}" }]
      - flush
  - close
expect:
  out: { acknowledged: true }
