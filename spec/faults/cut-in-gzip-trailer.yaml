title: A gzip member torn in its trailer is removed or finished by the next run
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
  # A 10-byte header and about 8 bytes of data fit; the 8-byte trailer cannot.
  - { open: {}, file_limit: 1251, at_limit: kill }
  - write: [{ id: 200, t: x }]
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv.gz: { acknowledged: true }
