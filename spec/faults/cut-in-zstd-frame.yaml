title: A zstd frame torn in its data is removed by the next run
rules: [FAULT-2]
needs: [crash_recovery]
config: { path: out.csv.zst, append: true }
existing:
  # One raw frame, spelled out so that its size is known: 1215 bytes.
  out.csv.zst:
    - { hex: "28 b5 2f fd 60 b5 03 a9 25 00" }
    - "id,t\n"
    - { repeat: 100, from: 100, text: "{n},old-row\n" }
steps:
  # Twenty bytes of the new frame fit.
  - { open: {}, file_limit: 1235, at_limit: kill }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv.zst: { acknowledged: true }
