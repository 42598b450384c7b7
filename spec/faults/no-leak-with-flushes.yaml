title: A flush leaves no descriptor open that the next does not use
rules: [FAULT-10]
steps:
  - { open: {}, no_leaks: true }
  - repeat: 16
    steps:
      - write: [{ id: "{n}", t: "row-{n}" }]
      - flush
  - close
expect:
  out.csv: { acknowledged: true }
