title: A gzip member torn in its header is removed by the next run
rules: [FAULT-2]
needs: [crash_recovery]
config: { path: out.csv.gz, append: true }
existing:
  # One stored member, spelled out so that its size is known: 1228 bytes.
  out.csv.gz:
    - { hex: "1f 8b 08 00 00 00 00 00 00 ff 01 b5 04 4a fb" }
    - "id,t\n"
    - { repeat: 100, from: 100, text: "{n},old-row\n" }
    - { hex: "48 ff 80 0a b5 04 00 00" }
steps:
  # Four bytes of the new member fit.
  - { open: {}, file_limit: 1232, at_limit: kill }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv.gz: { acknowledged: true }
